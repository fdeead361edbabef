// Package oscartest runs Oscar, a shop program that we did not write, for the length of a test. Its settings and
// products are in testdata/shop.py, and build/test installs it.
package oscartest

import (
	"bufio"
	"encoding/json"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// Shop is a running Oscar with a database of its own.
type Shop struct {
	// URL is its front page, and ends in a slash.
	URL string
}

// Records are what the shop's database holds. A line reads like "2 Trail hoodie Size: Medium".
type Records struct {
	Cart   []string
	Orders []Order
}

// Order is an order that the shop has taken.
type Order struct {
	Number, Total, Email string
	Lines                []string
	// Address is the name, street, city, postcode and country's code.
	Address []string
}

// Start starts the shop on a free loopback port. It skips the test if Oscar is not installed.
func Start(t testing.TB) *Shop {
	t.Helper()
	_, thisFile, _, _ := runtime.Caller(0)
	here := filepath.Dir(thisFile)
	python := filepath.Join(here, "..", "..", "..", "build", ".cache", "oscar", "bin", "python")
	if _, err := os.Stat(python); err != nil {
		t.Skip("Oscar is not installed: build/test installs it")
	}
	folder := t.TempDir()
	log, err := os.Create(filepath.Join(folder, "log"))
	must(t, err)
	server := exec.CommandContext(t.Context(), python, filepath.Join(here, "testdata", "shop.py"), folder)
	server.Stderr = log
	output, err := server.StdoutPipe()
	must(t, err)
	must(t, server.Start())
	t.Cleanup(func() {
		_ = server.Wait() // The test's context has ended it.
		must(t, log.Close())
		if written, err := os.ReadFile(log.Name()); err == nil && t.Failed() {
			t.Logf("Oscar's log:\n%s", written)
		}
	})
	address, err := bufio.NewReader(output).ReadString('\n')
	must(t, err)
	return &Shop{URL: strings.TrimSpace(address)}
}

// Records asks the shop's database.
func (s *Shop) Records(t testing.TB) (records Records) {
	t.Helper()
	response, err := http.Get(s.URL + "records")
	must(t, err)
	defer response.Body.Close()
	must(t, json.NewDecoder(response.Body).Decode(&records))
	return records
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
