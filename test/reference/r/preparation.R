# The steps before the fit, learned from `x` alone. Each gives the function that applies it to any rows.

log_step <- function(x, centre = FALSE) {
  logged <- which(apply(x, 2, min) >= 0)
  floors <- apply(x[, logged], 2, function(column) min(column[column > 0]) / 2)
  function(rows) {
    part <- rows[, logged, drop = FALSE]
    part <- log(ifelse(part <= 0, floors[col(part)], part))
    rows[, logged] <- if (centre) part - rowMeans(part) else part
    rows
  }
}

along_rows <- function(change) function(rows) replace(rows, TRUE, t(apply(rows, 1, change)))

slopes <- function(row, window) {
  vapply(seq_along(row), function(at) {
    offset <- min(max(at - window %/% 2, 1), length(row) - window + 1) + 0:(window - 1) - at
    lm.fit(cbind(1, offset, offset^2), row[at + offset])$coefficients[[2]]
  }, 0)
}

keep <- function(columns) function(rows) rows[, columns, drop = FALSE]

fit_step <- function(step, x, y, options) {
  switch(step,
    log = log_step(x),
    clr = log_step(x, centre = TRUE),
    snv = along_rows(scale),
    derivative = along_rows(function(row) slopes(row, options$window %||% 11)),
    top = keep(sort(order(-summary_f(x, y))[1:options$top])),
    pca = local({
      components <- prcomp(x, rank. = options$pca)
      function(rows) predict(components, rows)
    })
  )
}

summary_f <- function(x, y) vapply(summary(aov(x ~ y)), function(table) table$F[1], 0)

fit_steps <- function(steps, x, y, options) {
  fitted <- list()
  for (step in steps) {
    fitted <- c(fitted, fit_step(step, x, y, options))
    x <- fitted[[length(fitted)]](x)
  }
  function(rows) Reduce(function(rows, step) step(rows), fitted, rows)
}

# clr and snv leave one column that the others explain. Any choice of it gives the same posteriors.
fit_prepared <- function(x, y, options) {
  prepare <- fit_steps(c(options$transforms, intersect(c("top", "pca"), names(options))), x, y, options)
  x <- prepare(x)
  if (is.null(options$shrinkage)) x <- with(qr(residuals_of(x, y)), x[, pivot[1:rank]])
  list(prepare = prepare, model = fit_model(x, y, options))
}

preparation_of <- function(data, options) {
  x <- data$x
  y <- data$y
  predictions <- function(fitted, rows) {
    verdicts_of(fitted$model, fitted$prepare(x[rows, , drop = FALSE]), y, options)[c("predicted", "posterior")]
  }
  whole <- fit_prepared(x, y, options)
  training <- predictions(whole, TRUE)
  held <- lapply(seq_along(y), function(out) predictions(fit_prepared(x[-out, ], y[-out], options), out))
  columns <- fit_steps(c(options$transforms, intersect("top", names(options))), x, y, options)(x)
  result <- list(features = colnames(columns), means = class_means(columns, y),
    eigenvalues = I(with(whole$model, axes_of(x, y, pooled))$values / (nrow(x) - nlevels(y))))
  if (!is.null(options$pca)) {
    variances <- prcomp(columns)$sdev^2
    result$preparation <- list(components = list(share = sum(variances[1:options$pca]) / sum(variances)))
  }
  if (!is.null(options$blend) && is.null(options$shrinkage)) {
    from_klar <- predict(klaR::rda(x, y, gamma = 0, lambda = options$blend, crossval = FALSE), x)$posterior
    stopifnot(all.equal(unname(apply(from_klar, 1, max)), training$posterior))
  }
  list(result = result, training = as.list(training), heldOut = as.list(do.call(rbind, held)))
}
