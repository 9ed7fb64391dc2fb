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
  made = toString(c(R.version.string, sapply(c("MASS", "rrcov", "klaR"), function(name) paste(name, packageVersion(name))))),
  statistics = lapply(cases$statistics, function(case) with(read_case(case), statistics_of(x, y))),
  classification = lapply(cases$classification, function(case) {
    classification_of(read_case(case), modifyList(case$options, as.list(case$implied)))
  }),
  preparation = lapply(cases$preparation, function(case) preparation_of(read_case(case), case$options)),
  missing = lapply(cases$missing, function(case) missing_values_of(read_case(case), case$options)),
  robust = lapply(cases$robust, function(case) robust_of(read_case(case), case$options)),
  tolerances = lapply(cases$tolerances, function(case) tolerances_of(read_case(case)))
)

# One line per case keeps the file small and its changes legible.
json <- function(value) toJSON(value, auto_unbox = TRUE, digits = I(11), na = "null", null = "null", rownames = FALSE)
members <- function(parts, write) paste0("{\n", paste0('"', names(parts), '": ', sapply(parts, write), collapse = ",\n"), "\n}")
writeLines(members(values, function(part) if (is.list(part)) members(part, json) else json(part)),
  file.path(here, "fixtures", "r.json"))
