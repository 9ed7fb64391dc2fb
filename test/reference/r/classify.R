# Classification under any options. MASS does what it can; every held-out row comes from an explicit refit.

priors_of <- function(y, options) {
  if (is.null(options$priors)) return(as.vector(table(y)) / length(y))
  given <- if (identical(options$priors, "equal")) rep(1, nlevels(y)) else options$priors$prior
  given / sum(given)
}

costs_of <- function(y, options) {
  costs <- matrix(1, nlevels(y), nlevels(y), dimnames = list(levels(y), levels(y))) - diag(nlevels(y))
  if (!is.null(options$costs)) costs[cbind(options$costs$actual, options$costs$predicted)] <- options$costs$cost
  costs
}

positive_of <- function(y, options) if (is.null(options$positive)) which.min(table(y))[[1]] else match(options$positive, levels(y))

fit_model <- function(x, y, options) {
  selection <- if (isTRUE(options$stepwise)) stepwise(x, y)
  if (!is.null(selection)) x <- x[, selection$chosen, drop = FALSE]
  g <- if (identical(options$shrinkage, "auto")) ledoit_wolf(x, y) else options$shrinkage %||% 0
  method <- options$method %||% "lda"
  pooled <- pooled_covariance(x, y, options$pooling)
  covariances <- lapply(by_class(x, y), function(part) {
    blend <- options$blend %||% 0
    if (method == "lda") shrink(pooled, g) else shrink((1 - blend) * cov(part) + blend * pooled, g, diag(pooled))
  })
  list(x = x, y = y, g = g, method = method, selection = selection, pooled = shrink(pooled, g),
    covariances = covariances, means = class_means(x, y))
}

is_classical <- function(model, options) model$g == 0 && is.null(c(options$pooling, options$blend))

per_class <- function(model, rows, value) matrix(vapply(seq_len(nlevels(model$y)), value, numeric(nrow(rows))), nrow(rows))

posteriors_of <- function(model, rows, squared, priors, options) {
  if (is_classical(model, options)) {
    if (model$method == "qda") return(predict(qda(model$x, model$y), rows, prior = priors)$posterior)
    return(predict(lda(model$x, model$y), rows, prior = priors, dimen = options$axes %||% ncol(rows))$posterior)
  }
  logs <- sweep(-squared / 2, 2, log(priors) - vapply(model$covariances, log_det, 0) / 2, "+")
  odds <- exp(logs - apply(logs, 1, max))
  odds / rowSums(odds)
}

# A new row's distance follows Hotelling's T² with the degrees of freedom of the covariance.
typicality_of <- function(model, squared) {
  size <- as.vector(table(model$y))[max.col(-squared, "first")]
  v <- if (model$method == "qda") size - 1 else nrow(model$x) - nlevels(model$y)
  p <- ncol(model$x)
  pf(apply(squared, 1, min) * size / (size + 1) * (v - p + 1) / (v * p), p, v - p + 1, lower.tail = FALSE)
}

# One row of verdicts for each of `rows`. `all` are the classes of the full data, which set priors and the positive class.
verdicts_of <- function(model, rows, all, options) {
  rows <- rows[, colnames(model$x), drop = FALSE]
  if (model$method == "class-dependent") {
    squared <- per_class(model, rows, function(k) {
      rowSums((sweep(rows, 2, model$means[k, ]) %*% axes_of(model$x, model$y, model$covariances[[k]])$weights)^2)
    })
    return(data.frame(predicted = max.col(-squared, "first") - 1, distance = sqrt(apply(squared, 1, min))))
  }
  squared <- per_class(model, rows, function(k) mahalanobis(rows, model$means[k, ], model$covariances[[k]], tol = 0))
  posteriors <- unname(posteriors_of(model, rows, squared, priors_of(all, options), options))
  predicted <- max.col(-posteriors %*% costs_of(all, options), "first")
  positive <- positive_of(all, options)
  log_odds <- if (nlevels(all) == 2) log(posteriors[, positive] / posteriors[, 3 - positive])
  if (!is.null(options$threshold)) predicted <- ifelse(log_odds > options$threshold, positive, 3 - positive)
  verdicts <- data.frame(predicted = predicted - 1, posterior = posteriors[cbind(seq_along(predicted), predicted)])
  verdicts$posteriors <- posteriors
  verdicts$logOdds <- log_odds
  if (is_classical(model, options)) {
    verdicts$distance <- sqrt(apply(squared, 1, min))
    verdicts$typicality <- typicality_of(model, squared)
  }
  verdicts
}

held_out <- function(x, y, groups, options) {
  parts <- split(seq_along(y), groups)
  verdicts <- do.call(rbind, lapply(parts, function(out) {
    verdicts_of(fit_model(x[-out, , drop = FALSE], y[-out], options), x[out, , drop = FALSE], y, options)
  }))
  verdicts[order(unlist(parts)), ]
}

performance_of <- function(y, predicted, options, groups = NULL) {
  confusion <- unclass(table(y, factor(predicted, seq_len(nlevels(y)) - 1)))
  accuracy <- sum(diag(confusion)) / length(y)
  recall <- diag(confusion) / rowSums(confusion)
  wilson <- function(trials) as.vector(suppressWarnings(prop.test(accuracy * trials, trials, correct = FALSE))$conf.int)
  interval <- wilson(groups %||% length(y))
  # A validated accuracy that is not clearly above the baseline counts for fewer trials.
  if (!is.null(groups) && wilson(groups / 1.8)[1] <= max(table(y)) / length(y)) interval <- wilson(groups / 1.8)
  values <- list(rows = length(y), errors = length(y) - sum(diag(confusion)), accuracy = accuracy,
    interval = interval,
    confusion = confusion, recall = recall, precision = diag(confusion) / colSums(confusion),
    balancedAccuracy = mean(recall), baseline = max(table(y)) / length(y))
  if (!is.null(options$costs)) values$cost <- sum(confusion * costs_of(y, options)) / length(y)
  values
}

# Where the log-odds reach the threshold, found from two rows, since they are linear in the score.
boundary_of <- function(model, training, options) {
  positive <- positive_of(model$y, options)
  costs <- costs_of(model$y, options)
  threshold <- options$threshold %||% log(costs[3 - positive, positive] / costs[positive, 3 - positive])
  values <- list(positive = positive - 1, threshold = threshold)
  if (model$method != "lda") return(values)
  score <- scale(model$x, scale = FALSE) %*% axes_of(model$x, model$y, model$pooled)$weights
  line <- coef(lm(training$logOdds[1:2] ~ score[1:2]))
  c(values, list(boundary = list(slope = line[[2]], intercept = line[[1]], cutOff = (threshold - line[[1]]) / line[[2]])))
}

classification_of <- function(data, options) {
  x <- data$x
  y <- data$y
  model <- fit_model(x, y, options)
  axes <- axes_of(model$x, y, model$pooled)
  training <- verdicts_of(model, x, y, options)
  groups <- data$groups %||% seq_along(y)
  held <- held_out(x, y, groups, options)
  if (model$g == 0 && is.null(c(options$axes, options$pooling, options$group, options$stepwise)) && !is.null(held$posterior)) {
    closed_form <- match.fun(model$method)(x, y, prior = priors_of(y, options), CV = TRUE)$posterior
    stopifnot(all.equal(unname(closed_form), held$posteriors, check.attributes = FALSE))
  }
  result <- list(
    features = I(colnames(model$x)), shrinkage = model$g, eigenvalues = I(axes$values / (nrow(x) - nlevels(y))),
    weights = list(canonical = t(axes$weights)), training = performance_of(y, training$predicted, options),
    validation = performance_of(y, held$predicted, options, length(unique(groups)))
  )
  if (!is.null(model$selection)) result$selection <- list(steps = model$selection$steps)
  if (nlevels(y) == 2 && model$method != "class-dependent") result$twoClasses <- boundary_of(model, training, options)
  if (nlevels(y) == 2 && identical(options$pooling, "equal")) {
    result$weights$fisher <- solve(2 * model$pooled, model$means[2, ] - model$means[1, ])
  }
  if (nrow(data$unknown) > 0) {
    unknowns <- verdicts_of(model, data$unknown, y, options)
    result$unknowns <- list(cases = unknowns[names(unknowns) != "logOdds"])
  }
  list(
    result = result,
    spaces = if (model$method == "class-dependent") lapply(model$covariances, function(own) {
      with(axes_of(model$x, y, own), list(eigenvalues = I(values / (nrow(x) - nlevels(y))), weights = t(weights)))
    }),
    training = as.list(training[intersect(c("predicted", "posterior"), names(training))]),
    heldOut = as.list(held[names(held) != "posteriors"]),
    posteriors = if (model$g == 0 && nrow(x) < 100) held$posteriors
  )
}
