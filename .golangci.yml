version: "2"
linters:
  default: standard
  enable: [errorlint, gocritic, misspell, nolintlint, unconvert, unparam, usetesting, wastedassign]
  settings:
    errcheck:
      # A failed write to a terminal or a GUI has nowhere to be reported.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
formatters:
  enable: [gofmt]
