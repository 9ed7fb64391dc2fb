# What R has no function for, by the textbook formulas: explicit inverses, determinants and refits.

by_class <- function(x, y) lapply(levels(y), function(level) x[y == level, , drop = FALSE])
class_means <- function(x, y) do.call(rbind, lapply(by_class(x, y), colMeans))
residuals_of <- function(x, y) x - class_means(x, y)[y, , drop = FALSE]
within_scatter <- function(x, y) crossprod(residuals_of(x, y))
between_scatter <- function(x, y) crossprod(scale(x, scale = FALSE)) - within_scatter(x, y)
log_det <- function(matrix) as.numeric(determinant(matrix)$modulus)

pooled_covariance <- function(x, y, pooling = "size") {
  if (identical(pooling, "equal")) return(Reduce(`+`, lapply(by_class(x, y), cov)) / nlevels(y))
  within_scatter(x, y) / (nrow(x) - nlevels(y))
}

shrink <- function(covariance, g, fallback = diag(covariance)) {
  target <- ifelse(diag(covariance) > 0, diag(covariance), fallback)
  (1 - g) * covariance + g * diag(target, nrow(covariance))
}

ledoit_wolf <- function(x, y) {
  z <- residuals_of(x, y)
  z <- sweep(z, 2, sqrt(colMeans(z^2)), "/")
  s <- crossprod(z) / nrow(z)
  noise <- sum(apply(z, 1, function(row) sum((tcrossprod(row) - s)^2))) / nrow(z)^2
  min(1, noise / sum((s - diag(ncol(z)))^2))
}

# Eigenvectors of inv(covariance) Sb with unit variance, and the first class on the negative side.
axes_of <- function(x, y, covariance) {
  count <- seq_len(min(ncol(x), nlevels(y) - 1))
  solved <- eigen(solve(covariance, between_scatter(x, y), tol = 0))
  w <- Re(solved$vectors[, count, drop = FALSE])
  w <- sweep(w, 2, sqrt(diag(t(w) %*% covariance %*% w)), "/")
  list(values = Re(solved$values[count]), weights = signed(w, x, y))
}

signed <- function(w, x, y) sweep(w, 2, -sign(drop((class_means(x, y)[1, ] - colMeans(x)) %*% w)), "*")

wilks_of <- function(x, y, columns) {
  if (length(columns) == 0) return(1)
  part <- x[, columns, drop = FALSE]
  exp(log_det(within_scatter(part, y)) - log_det(crossprod(scale(part, scale = FALSE))))
}

# The F of one feature given the others is that of the class in an analysis of covariance.
partial_f <- function(x, y, feature, given) {
  covariates <- cbind(1, x[, given, drop = FALSE])
  test <- anova(lm(x[, feature] ~ 0 + covariates), lm(x[, feature] ~ 0 + covariates + y))
  list(f = test$F[2], df1 = test$Df[2], df2 = test$Res.Df[2])
}

stepwise <- function(x, y, enter = 3.84, remove = 2.71) {
  chosen <- character()
  steps <- list()
  repeat {
    inside <- lapply(chosen, function(name) partial_f(x, y, name, setdiff(chosen, name)))
    others <- setdiff(colnames(x), chosen)
    outside <- lapply(others, function(name) partial_f(x, y, name, chosen))
    f <- function(tests) vapply(tests, function(test) test$f, 0)
    if (any(f(inside) < remove)) {
      step <- c(list(action = "remove", feature = chosen[which.min(f(inside))]), inside[[which.min(f(inside))]])
      chosen <- setdiff(chosen, step$feature)
    } else if (any(f(outside) >= enter)) {
      step <- c(list(action = "enter", feature = others[which.max(f(outside))]), outside[[which.max(f(outside))]])
      chosen <- c(chosen, step$feature)
    } else {
      return(list(chosen = intersect(colnames(x), chosen), steps = steps))
    }
    steps <- c(steps, list(c(step, wilksLambda = wilks_of(x, y, chosen))))
  }
}

f_test <- function(f, df1, df2) list(f = f, df1 = df1, df2 = df2, p = pf(f, df1, df2, lower.tail = FALSE))
chi_test <- function(value, df) list(chiSquare = value, df = df, p = pchisq(value, df, lower.tail = FALSE))

box_m <- function(x, y) {
  p <- ncol(x)
  k <- nlevels(y)
  v <- as.vector(table(y)) - 1
  own <- vapply(by_class(x, y), function(part) log_det(cov(part)), 0)
  pooled <- log_det(pooled_covariance(x, y))
  m <- sum(v) * pooled - sum(v * own)
  c1 <- (sum(1 / v) - 1 / sum(v)) * (2 * p^2 + 3 * p - 1) / (6 * (p + 1) * (k - 1))
  c2 <- (sum(1 / v^2) - 1 / sum(v)^2) * (p - 1) * (p + 2) / (6 * (k - 1))
  df1 <- (k - 1) * p * (p + 1) / 2
  df2 <- (df1 + 2) / abs(c2 - c1^2)
  f <- if (c2 > c1^2) m * (1 - c1 - df1 / df2) / df1 else df2 * m / (df1 * (df2 / (1 - c1 + 2 / df2) - m))
  list(m = m, logDeterminants = own, pooledLogDeterminant = pooled, chi = chi_test(m * (1 - c1), df1),
    f = f_test(f, df1, df2))
}
