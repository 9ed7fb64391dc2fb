# The tables of a plain LDA, in the shape of a Result.

axis_tests <- function(correlations, n, p, k) {
  lapply(seq_along(correlations), function(first) {
    lambda <- prod(1 - correlations[first:length(correlations)]^2)
    a <- p - first + 1
    b <- k - first
    w <- n - 1 - (p + k) / 2
    t <- if (a^2 + b^2 > 5) sqrt((a^2 * b^2 - 4) / (a^2 + b^2 - 5)) else 1
    df2 <- w * t - a * b / 2 + 1
    list(wilksLambda = lambda, bartlett = chi_test(-w * log(lambda), a * b),
      rao = f_test((lambda^(-1 / t) - 1) * df2 / (a * b), a * b, df2))
  })
}

multivariate_tests <- function(x, y) {
  tests <- c(wilks = "Wilks", pillai = "Pillai", hotellingLawley = "Hotelling-Lawley", roy = "Roy")
  lapply(tests, function(test) {
    setNames(as.list(summary(manova(x ~ y), test = test)$stats[1, 2:6]), c("value", "f", "df1", "df2", "p"))
  })
}

univariate_tests <- function(x, y) {
  tables <- apply(x, 2, function(column) anova(lm(column ~ y)))
  each <- function(value) unname(vapply(tables, value, 0))
  list(df1 = tables[[1]]$Df[1], df2 = tables[[1]]$Df[2], f = each(function(table) table$F[1]),
    wilksLambda = each(function(table) table$Sum[2] / sum(table$Sum)), p = each(function(table) table$Pr[1]))
}

# The F of a pair is that of a contrast in the multivariate model of all classes.
distance_tests <- function(x, y) {
  means <- class_means(x, y)
  apply(combn(nlevels(y), 2), 2, function(pair) {
    merged <- factor(replace(as.integer(y), as.integer(y) == pair[2], pair[1]))
    test <- anova(lm(x ~ y), if (nlevels(y) > 2) lm(x ~ merged) else lm(x ~ 1), test = "Wilks")[2, ]
    squared <- mahalanobis(means[pair[1], ], means[pair[2], ], pooled_covariance(x, y))
    c(list(first = pair[1] - 1, second = pair[2] - 1, squared = squared),
      f_test(test$`approx F`, test$`num Df`, test$`den Df`))
  })
}

steps_of <- function(x, y, unit) {
  quadratic <- function(matrix) diag(t(unit) %*% matrix %*% unit)
  projected <- x %*% unit
  list(
    matrices = list(classCovariances = lapply(by_class(x, y), cov), within = within_scatter(x, y),
      between = between_scatter(x, y)),
    criterion = I(quadratic(between_scatter(x, y)) / quadratic(within_scatter(x, y))),
    projectedMeans = class_means(projected, y),
    projectedScatters = rowsum(residuals_of(projected, y)^2, y)
  )
}

statistics_of <- function(x, y) {
  n <- nrow(x)
  k <- nlevels(y)
  fit <- lda(x, y)
  w <- signed(fit$scaling, x, y)
  scores <- scale(x, scale = FALSE) %*% w
  unit <- sweep(w, 2, sqrt(colSums(w^2)), "/")
  covariance <- pooled_covariance(x, y)
  functions <- t(solve(covariance, t(fit$means)))
  correlations <- cancor(x, model.matrix(~y)[, -1])$cor
  structure <- cor(residuals_of(scores, y), residuals_of(x, y))
  shares <- fit$svd^2 / sum(fit$svd^2)
  values <- list(
    rowsUsed = n, eigenvalues = I(fit$svd^2 * (k - 1) / (n - k)), shares = I(shares),
    canonicalCorrelations = I(correlations), wilksLambda = wilks_of(x, y, colnames(x)),
    means = fit$means, grandMean = colMeans(x), deviations = sqrt(diag(covariance)),
    classDeviations = lapply(by_class(x, y), function(part) apply(part, 2, sd)), correlations = cov2cor(covariance),
    centroids = class_means(scores, y), structure = structure, importance = colSums(structure^2 * shares),
    weights = list(
      canonical = t(w), constants = I(-drop(colMeans(x) %*% w)), standardized = t(w * sqrt(diag(covariance))),
      unitLength = t(unit),
      classification = list(weights = functions, constants = log(fit$prior) - rowSums(functions * fit$means) / 2)
    ),
    tests = list(axes = axis_tests(correlations, n, ncol(x), k), multivariate = multivariate_tests(x, y),
      univariate = univariate_tests(x, y), distances = distance_tests(x, y), boxM = box_m(x, y)),
    steps = steps_of(x, y, unit)
  )
  if (k == 2) {
    gap <- fit$means[2, ] - fit$means[1, ]
    criterion <- function(scatter) drop((gap %*% unit)^2 / t(unit) %*% scatter %*% unit)
    values$weights$fisher <- solve(within_scatter(x, y), gap)
    values$steps$textbook <- list(criterionWithin = criterion(within_scatter(x, y)),
      criterionSummed = criterion(2 * pooled_covariance(x, y, "equal")), midpoint = mean(values$centroids))
  }
  values
}
