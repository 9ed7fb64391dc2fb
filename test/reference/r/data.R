# Seeded data for what the bundled samples lack. A blank class marks an unknown.

draw <- function(sizes, features, separation, unknowns = 3) {
  class <- rep(seq_along(sizes), sizes)
  shared <- diag(features) + matrix(rnorm(features^2, sd = 0.8 / sqrt(features)), features)
  x <- do.call(rbind, lapply(sizes, function(size) {
    noise <- matrix(rnorm(size * features), size) %*% diag(runif(features, 0.7, 1.5)) %*% shared
    sweep(noise, 2, rnorm(features, sd = separation), "+")
  }))
  order <- sample(length(class))
  x <- rbind(x[order, ], matrix(rnorm(unknowns * features, sd = 1.5), unknowns, features))
  x <- sweep(x, 2, 10^(seq_len(features) %% 4 - 1), "*")
  colnames(x) <- paste0("v", seq_len(features))
  data.frame(signif(x, 5), class = c(letters[class[order]], rep("", unknowns)))
}

write_data <- function(folder) {
  save <- function(table, name) write.csv(table, file.path(folder, name), row.names = FALSE, quote = FALSE)
  set.seed(20)
  save(draw(c(12, 34, 19, 15), 5, 0.45), "unequal.csv")
  save(draw(c(58, 22), 4, 0.35), "two.csv")
  save(draw(c(9, 12, 7), 60, 0.5), "wide.csv")

  # One class does not vary in v2.
  flat <- draw(c(14, 20, 16), 4, 0.9)
  flat$v2[flat$class == "a"] <- 3
  save(flat, "flat.csv")

  # Three replicates of each specimen.
  specimens <- draw(c(8, 10, 6), 6, 0.7, unknowns = 0)[rep(1:24, each = 3), ]
  specimens[1:6] <- lapply(specimens[1:6], function(v) signif(v + rnorm(72, sd = sd(v) / 4), 5))
  save(cbind(specimens, specimen = paste0("s", rep(1:24, each = 3))), "replicates.csv")

  # "blend" is the best single feature, and says nothing more once its two parts are in.
  class <- rep(1:3, c(30, 25, 35))
  parts <- cbind(first = rnorm(90) + c(0, 1.6, 2.4)[class], second = rnorm(90) + c(0, 0.4, 2.4)[class])
  x <- cbind(parts, blend = rowSums(parts) + rnorm(90, sd = 0.8), noise = rnorm(90), static = rnorm(90))
  save(data.frame(signif(x, 5), class = letters[class]), "redundant.csv")

  # Positive and smooth, each row with its own scale.
  class <- sample(rep(1:3, c(16, 20, 18)))
  x <- t(sapply(class, function(k) {
    exp(rnorm(1, sd = 0.3) + sin(1:14 / 2.5 + k / 7) + cumsum(rnorm(14, sd = 0.1)) + rnorm(14, sd = 0.1))
  }))
  colnames(x) <- paste0("v", 1:14)
  save(data.frame(signif(x, 5), class = letters[class]), "spectra.csv")
  x[sample(54, 6), 2] <- 0
  x[, 4] <- x[, 4] - 2
  save(data.frame(signif(x[, 1:6], 5), class = letters[class]), "traces.csv")

  # The unknowns lack from one value to all but one.
  with_missing <- function(table) {
    width <- ncol(table) - 1
    unknown <- which(table$class == "")
    for (at in seq_along(unknown)) {
      table[unknown[at], sample(width, round(seq(1, width - 1, length.out = length(unknown)))[at])] <- NA
    }
    table
  }
  save(with_missing(draw(c(18, 25, 14), 5, 0.6, unknowns = 10)), "incomplete.csv")
  save(with_missing(draw(c(7, 9, 6), 30, 0.3, unknowns = 6)), "wide-incomplete.csv")

  # The first 12 rows lie far off, and all in one direction, so that they mask each other.
  outliers <- draw(c(60, 70, 50), 3, 1.2, unknowns = 0)
  outliers[1:12, 1:3] <- signif(sweep(outliers[1:12, 1:3], 2, c(9, -7, 8) * sapply(outliers[1:3], sd), "+"), 5)
  save(outliers, "outliers.csv")
}
