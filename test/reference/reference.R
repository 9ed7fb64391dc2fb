# Writes the data and r.json in fixtures/. From the project's root: Rscript test/reference/reference.R
library(MASS)
library(jsonlite)

here <- "test/reference"
for (part in list.files(file.path(here, "r"), full.names = TRUE)) source(part)
write_data(file.path(here, "fixtures"))

read_case <- function(case) {
  table <- read.csv(case$file, check.names = FALSE)
  label <- table[[case$options$label]]
  x <- as.matrix(Filter(is.numeric, table))
  used <- label != "" & complete.cases(x)
  list(x = x[used, ], y = factor(label[used]), unknown = x[label == "", , drop = FALSE],
    groups = if (!is.null(case$options$group)) table[[case$options$group]][used])
}

cases <- fromJSON(file.path(here, "cases.json"))
values <- list(
  made = paste0(R.version.string, ", MASS ", packageVersion("MASS")),
  statistics = lapply(cases$statistics, function(case) with(read_case(case), statistics_of(x, y))),
  classification = lapply(cases$classification, function(case) {
    classification_of(read_case(case), modifyList(case$options, as.list(case$implied)))
  })
)

# One line per case keeps the file small and its changes legible.
json <- function(value) toJSON(value, auto_unbox = TRUE, digits = I(11), na = "null", null = "null", rownames = FALSE)
members <- function(parts, write) paste0("{\n", paste0('"', names(parts), '": ', sapply(parts, write), collapse = ",\n"), "\n}")
writeLines(members(values, function(part) if (is.list(part)) members(part, json) else json(part)),
  file.path(here, "fixtures", "r.json"))
