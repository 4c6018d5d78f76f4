package main

import (
	"reflect"
	"strings"
	"testing"
)

func TestEveryCommandHasExamples(t *testing.T) {
	baiqi(t, ".", "--version", "", "Baiqi ")
	for field := range reflect.TypeFor[cli]().Fields() {
		if _, isCommand := field.Tag.Lookup("cmd"); isCommand {
			help := baiqi(t, ".", strings.ToLower(field.Name)+" --help", "")
			if _, examples, _ := strings.Cut(help, "Examples:"); !strings.Contains(examples, "baiqi") {
				t.Errorf("%s has no example:\n%s", field.Name, help)
			}
		}
	}
}
