# From raw posts to a table and a figure of fear by week, through a replay and its export. It needs only base R.
#
# Usage: Rscript examples/weekly_fear.R FOLDER [POSTS.csv]

arguments <- commandArgs(trailingOnly = TRUE)
if (!length(arguments) %in% 1:2) stop("Usage: Rscript examples/weekly_fear.R FOLDER [POSTS.csv]")
script <- sub("--file=", "", grep("^--file=", commandArgs(), value = TRUE))
here <- dirname(normalizePath(gsub("~+~", " ", script, fixed = TRUE)))
out <- arguments[1]
posts <- if (length(arguments) == 2) arguments[2] else file.path(here, "posts.csv")
dir.create(out, showWarnings = FALSE, recursive = TRUE)

# The state folder is one of R's temporary files, so your own data sets stay as they are.
state <- tempfile("tidewatch")
tidewatch <- function(...) {
  status <- system2(file.path(here, "..", "tidewatch"), shQuote(c(..., "--data", state)))
  if (status != 0) stop("tidewatch failed")
}

export <- file.path(out, "export.csv")
tidewatch("replay", posts)
tidewatch("export", "--grain", "week", "--topic", "all", "--signal", "emotion.fear", "--out", export)

weeks <- read.csv(export, fileEncoding = "UTF-8-BOM")
weeks <- weeks[c("date", "count", "total", "share", "share_low", "share_high", "mean_score", "coverage")]
write.csv(weeks, file.path(out, "fear.csv"), row.names = FALSE)
print(weeks)

at <- seq_len(nrow(weeks))
pdf(file.path(out, "fear.pdf"), width = 8, height = 4.5)
plot(at, 100 * weeks$share, pch = ifelse(weeks$coverage < 1, 1, 19), xaxt = "n", xlim = c(0.5, nrow(weeks) + 0.5),
     ylim = c(0, 100 * max(weeks$share_high, na.rm = TRUE)), main = "Fear by week, uncorrected, with 95% intervals",
     xlab = "", ylab = "% of scored posts", sub = "An open circle is a week that the posts cover only in part")
segments(at, 100 * weeks$share_low, at, 100 * weeks$share_high)
axis(1, at, paste0(weeks$date, "\n", weeks$total, " posts"), padj = 0.5, cex.axis = 0.8)
invisible(dev.off())
