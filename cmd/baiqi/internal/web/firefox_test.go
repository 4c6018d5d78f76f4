// The race detector sees nothing of the page, and is slow to compile the browser driver.
//go:build !race

package web

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// firefox is worked by Marionette, its own remote protocol: JSON arrays, each after its length and a colon.
type firefox struct {
	t *testing.T
	*bufio.ReadWriter
}

func startFirefox(t *testing.T) *firefox {
	t.Helper()
	needProgram(t, "firefox-esr")
	profile := t.TempDir()
	// Marionette's own settings turn off Firefox's updates and reports. With port 0 it writes down the one that it takes.
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(`user_pref("marionette.port", 0); user_pref("network.dns.disabled", true);`), 0o600); err != nil {
		t.Fatal(err)
	}
	command := exec.Command("firefox-esr", "--headless", "--marionette", "--no-remote", "--window-size", "1280,900", "--profile", profile)
	command.Env = append(os.Environ(), "HOME="+profile, "LANG=C.UTF-8")
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		defer time.AfterFunc(patience/4, func() { _ = command.Process.Kill() }).Stop()
		_ = command.Wait()
	})
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if port, _ := os.ReadFile(filepath.Join(profile, "MarionetteActivePort")); len(port) > 0 {
			connection := must(net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port))))
			f := &firefox{t, bufio.NewReadWriter(bufio.NewReader(connection), bufio.NewWriter(connection))}
			f.receive() // its greeting
			f.call("WebDriver:NewSession", `{}`)
			f.call("WebDriver:SetTimeouts", `{"implicit": %d}`, patience.Milliseconds())
			t.Cleanup(func() { f.call("Marionette:Quit", `{}`); _ = connection.Close() })
			return f
		}
	}
	t.Fatal("Firefox has not started")
	return nil
}

func (f *firefox) receive() []byte {
	var length int
	must(fmt.Fscanf(f, "%d:", &length))
	message := make([]byte, length)
	must(io.ReadFull(f, message))
	return message
}

// try returns the value of a command's answer. Its parameters are JSON.
func (f *firefox) try(command, parameters string) (json.RawMessage, error) {
	request := fmt.Sprintf("[0,1,%q,%s]", command, parameters)
	fmt.Fprintf(f, "%d:%s", len(request), request)
	var fault json.RawMessage
	var answer struct{ Value json.RawMessage }
	if err := f.Flush(); err != nil {
		return nil, err
	}
	if err := json.Unmarshal(f.receive(), &[]any{new(int), new(int), &fault, &answer}); err != nil {
		return nil, err
	}
	if fault != nil {
		return nil, fmt.Errorf("%s: %.300s", request, fault)
	}
	return answer.Value, nil
}

// call takes the parameters as a format, and must succeed.
func (f *firefox) call(command, parameters string, args ...any) json.RawMessage {
	f.t.Helper()
	value, err := f.try(command, fmt.Sprintf(parameters, args...))
	if err != nil {
		f.t.Fatal(err)
	}
	return value
}

// find waits for an element.
func (f *firefox) find(selector string) json.RawMessage {
	f.t.Helper()
	return f.call("WebDriver:FindElement", `{"using": "css selector", "value": %q}`, "main:not([inert]) "+selector+", dialog "+selector)
}

func (f *firefox) click(selectors ...string) {
	f.t.Helper()
	const actions = `{"actions": [{"type": "pointer", "id": "mouse", "actions": [
		{"type": "pointerMove", "origin": %s, "x": 0, "y": 0}, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]}]}`
	for deadline := time.Now().Add(patience); len(selectors) > 0; {
		// The page may draw an element anew just after it is found.
		if _, err := f.try("WebDriver:PerformActions", fmt.Sprintf(actions, f.find(selectors[0]))); err == nil {
			selectors = selectors[1:]
		} else if !strings.Contains(err.Error(), "stale element reference") || time.Now().After(deadline) {
			f.t.Fatal(err)
		}
	}
}

func TestFirefoxPlaysAGame(t *testing.T) {
	address := listen(t, startServer(t, testConfig()))
	f := startFirefox(t)
	f.call("WebDriver:Navigate", `{"url": %q}`, address+"/play/xiangqi")
	f.click("#new-game", "#people-2", "#confirm")
	for i, turn := range quickMate {
		from, to, _ := strings.Cut(turn, "-")
		f.click(at(from)+".movable", ".target[data-at="+to+"]")
		f.find(ply(i + 1))
	}
	f.call("WebDriver:Refresh", `{}`)
	if status := f.call("WebDriver:ExecuteScript", `{"script": "return arguments[0].textContent", "args": [%s]}`, f.find("#status")); string(status) != `"Red wins · checkmate"` {
		t.Errorf("the game stands at %s", status)
	}
}
