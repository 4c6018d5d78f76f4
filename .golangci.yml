version: "2"
linters:
  default: standard
  enable: [errorlint, gocritic, misspell, nolintlint, unconvert, unparam, usetesting, wastedassign]
  settings:
    errcheck:
      # A failed write to a terminal or a GUI has nowhere to be reported.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
  exclusions:
    rules:
      # The table of special rules fixes their constructors' signature.
      - linters: [unparam]
        path: movegen/internal/palace/
        source: '^func new\w+\(g \*game\) \(special, error\)'
formatters:
  enable: [gofmt]
