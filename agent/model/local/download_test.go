package local_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"chaperone/agent/model/local"
)

var weights = []byte("GGUF" + strings.Repeat("0123456789abcdefg", 100_000))

// hub offers the weights at a server that answers each request with the next handler, and fails the test after the last.
func hub(t *testing.T, answers ...http.HandlerFunc) local.Model {
	var asked atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if n := int(asked.Add(1)); n <= len(answers) {
			answers[n-1](w, r)
		} else {
			t.Errorf("request %d is one too many", n)
		}
	}))
	t.Cleanup(server.Close)
	return local.Model{Name: "Tiny", Page: server.URL + "/tiny", URL: server.URL + "/tiny/tiny.gguf",
		Bytes: int64(len(weights)), SHA256: fmt.Sprintf("%x", sha256.Sum256(weights))}
}

func serving(content []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
	}
}

func half(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Length", strconv.Itoa(len(weights)))
	_, _ = w.Write(weights[:len(weights)/2])
	_ = http.NewResponseController(w).Flush()
}

// download expects success, and gives the progress that was reported.
func download(t *testing.T, m local.Model, folder string) (progress []int64) {
	t.Helper()
	file, err := m.Download(t.Context(), folder, func(done, _ int64) { progress = append(progress, done) })
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := os.ReadFile(file); !bytes.Equal(got, weights) || !m.Downloaded(folder) {
		t.Fatalf("%s holds %d bytes that are not the model", file, len(got))
	}
	return progress
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Fatalf("got %v, want an error with %q", err, words)
	}
}

func TestAModelIsDownloadedOnceWithProgress(t *testing.T) {
	m, folder := hub(t, serving(weights)), t.TempDir()+"/new folder"
	progress := download(t, m, folder)
	if len(progress) < 3 || progress[0] != 0 || progress[len(progress)-1] != m.Bytes || !slices.IsSorted(progress) {
		t.Errorf("progress was %v", progress)
	}
	download(t, m, folder)
}

func TestABrokenDownloadGoesOn(t *testing.T) {
	files := httptest.NewServer(serving(weights))
	defer files.Close()
	for name, c := range map[string]struct {
		rest http.HandlerFunc
		from int
	}{
		"from where it stopped":          {serving(weights), len(weights) / 2},
		"behind a redirect":              {http.RedirectHandler(files.URL, http.StatusFound).ServeHTTP, len(weights) / 2},
		"anew if the server cannot seek": {func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(weights) }, 0},
	} {
		t.Run(name, func(t *testing.T) {
			m, folder := hub(t, half, c.rest), t.TempDir()
			_, err := m.Download(t.Context(), folder, nil)
			wantError(t, err, "broke off")
			if m.Downloaded(folder) {
				t.Error("half a model counts as downloaded")
			}
			if from := download(t, m, folder)[0]; from != int64(c.from) {
				t.Errorf("went on from %d", from)
			}
		})
	}
}

func TestStopKeepsWhatHasArrivedAndASecondDownloadIsRefused(t *testing.T) {
	m, folder := hub(t, func(w http.ResponseWriter, r *http.Request) { half(w, r); <-r.Context().Done() }, serving(weights)), t.TempDir()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var second error
	_, err := m.Download(ctx, folder, func(done, _ int64) {
		if done > 0 {
			_, second = m.Download(t.Context(), folder, nil)
			stop()
		}
	})
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	wantError(t, second, "already being downloaded")
	if download(t, m, folder)[0] == 0 {
		t.Error("the download began anew")
	}
}

func TestAWrongDownloadIsNamedAndTheNextOneWorks(t *testing.T) {
	for words, wrong := range map[string]http.HandlerFunc{
		"checksum is wrong":    serving(bytes.ToUpper(weights)),
		"404 Not Found":        http.NotFound,
		"other than the model": serving(weights[:1000]),
		"want you to sign in":  func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintf(w, "<html>%9000s", "Hotel") },
		"check the network":    func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
	} {
		t.Run(words, func(t *testing.T) {
			m, folder := hub(t, wrong, serving(weights)), t.TempDir()
			_, err := m.Download(t.Context(), folder, nil)
			wantError(t, err, words)
			if _, err := os.Stat(m.Path(folder)); err == nil {
				t.Error("the wrong file has the model's name")
			}
			download(t, m, folder)
		})
	}
}

func TestTheDefaultComesFromAMirrorIfOneIsSet(t *testing.T) {
	t.Setenv("HF_ENDPOINT", "http://127.0.0.1:9/hub/")
	if m := local.Default(); !strings.HasPrefix(m.URL, "http://127.0.0.1:9/hub/ggml-org/") || !strings.HasSuffix(m.Path("models"), ".gguf") {
		t.Errorf("got %+v", m)
	}
}
