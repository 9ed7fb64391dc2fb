# Each unknown by a model that never saw the columns that it lacks.
missing_values_of <- function(data, options) {
  lapply(seq_len(nrow(data$unknown)), function(at) {
    row <- data$unknown[at, !is.na(data$unknown[at, ]), drop = FALSE]
    verdict <- verdicts_of(fit_model(data$x[, colnames(row), drop = FALSE], data$y, options), row, data$y, options)
    c(as.list(verdict[names(verdict) != "posteriors"]), list(posteriors = drop(verdict$posteriors)))
  })
}

robust_of <- function(data, options) {
  set.seed(1)
  fit <- with(data, if (is.null(options$method)) rrcov::Linda(x, y) else rrcov::QdaCov(x, y))
  covariances <- if (is.null(options$method)) rep(list(fit@cov), nlevels(data$y)) else asplit(fit@cov, 3)
  squared <- vapply(seq_along(data$y), function(row) {
    mahalanobis(data$x[row, ], fit@center[as.integer(data$y[row]), ], covariances[[as.integer(data$y[row])]])
  }, 0)
  list(means = fit@center, distances = sqrt(squared), predicted = as.integer(rrcov::predict(fit)@classification) - 1)
}

# Each feature's tolerance and F, from its regression on the selected others, without and with the classes.
tolerances_of <- function(data) {
  x <- data$x
  y <- data$y
  chosen <- colnames(x[, stepwise(x, y)$chosen])
  sapply(colnames(x), simplify = FALSE, function(name) {
    others <- x[, setdiff(chosen, name)]
    full <- lm(x[, name] ~ others + y)
    list(selected = name %in% chosen, tolerance = deviance(full) / deviance(lm(x[, name] ~ y)), f = anova(full)["y", "F value"])
  })
}
