// Package terminal tells whether output goes to a person.
package terminal

import "os"

// Is reports whether a file is a terminal, and so may get progress lines and colour.
func Is(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}
