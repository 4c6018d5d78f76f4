package definition

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
)

// goTypePattern finds the Go type in the decoder's complaint about a value, which forms puts in a user's terms.
var goTypePattern = regexp.MustCompile(`^cannot decode TOML .* (?:of type|into) \*?(\S+)$`)

var forms = map[string]string{
	"string": "text in quotes", "int": "a whole number, without quotes", "bool": "true or false",
	"[]string":         `a list of texts, as in ["…"]`,
	"definition.Text":  `a table, as in { en = "…", zh = "…" }`,
	"definition.sided": `a table, as in { red = "…" }`,
}

func describeTOMLError(path string, data []byte, err error) error {
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok && len(unknown.Errors) > 0 {
		first := &unknown.Errors[0]
		line, _ := first.Position()
		return fmt.Errorf("%s:%d: unknown key %q", path, line, strings.Join(first.Key(), "."))
	}
	if malformed, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := malformed.Position()
		cause := strings.TrimPrefix(malformed.Error(), "toml: ")
		if goType := goTypePattern.FindStringSubmatch(cause); goType != nil {
			cause = "the value must be " + cmp.Or(forms[goType[1]], "a table")
		} else if char := characterAt(data, line, column); char >= utf8.RuneSelf && char != utf8.RuneError {
			// The decoder would name only the first byte of a full-width sign or a no-break space.
			cause = fmt.Sprintf("%#U cannot stand here: outside a text, TOML's quotes, signs and spaces are ASCII", char)
		}
		return fmt.Errorf("%s:%d: %s", path, line, cause)
	}
	return fmt.Errorf("%s: %w", path, err)
}

// checkEncoding refuses a file saved in a legacy encoding, such as GBK.
func checkEncoding(path string, data []byte) error {
	for i, line := range bytes.Split(data, []byte("\n")) {
		if !utf8.Valid(line) {
			return fmt.Errorf("%s:%d: the file is not in UTF-8: save it so", path, i+1)
		}
	}
	return nil
}

// characterAt takes a line and a column of bytes, both counted from 1. It gives 0 past the end.
func characterAt(data []byte, line, column int) rune {
	lines := bytes.Split(data, []byte("\n"))
	if line > len(lines) || column > len(lines[line-1]) {
		return 0
	}
	char, _ := utf8.DecodeRune(lines[line-1][column-1:])
	return char
}
