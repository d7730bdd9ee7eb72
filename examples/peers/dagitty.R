# A peer that answers m-separation with dagitty. It needs the R packages dagitty and jsonlite.
#
#   truncata crosscheck --command "Rscript examples/peers/dagitty.R"

send <- function(message) {
  cat(jsonlite::toJSON(message, auto_unbox = TRUE), "\n", sep = "")
  flush(stdout())
}

# The code that is run is also the reply's snippet, so a report shows exactly what gave the answer.
code_for <- function(request) {
  graph <- request$graph
  edges <- function(pairs, arrow) vapply(pairs, paste, "", collapse = arrow)
  parts <- c(unlist(graph$nodes), edges(graph$directed, " -> "), edges(graph$bidirected, " <-> "))
  sprintf(
    'dagitty::dseparated(dagitty::dagitty("dag { %s }"), "%s", "%s", c(%s))',
    paste(parts, collapse = "; "), request$nodes[[1]], request$nodes[[2]],
    paste(sprintf('"%s"', unlist(request$given)), collapse = ", ")
  )
}

version <- as.character(packageVersion("dagitty"))
invisible(loadNamespace("dagitty"))
send(list(protocol = 1, name = "dagitty", version = version, questions = list("separated")))

input <- file("stdin", "r")
while (length(line <- readLines(input, n = 1)) > 0) {
  request <- jsonlite::parse_json(line)
  code <- code_for(request)
  answer <- tryCatch(
    list(separated = eval(str2lang(code))),
    error = function(condition) list(error = conditionMessage(condition))
  )
  send(c(list(id = request$id, snippet = code), answer))
}
