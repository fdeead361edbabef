package local

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const (
	longestStall = time.Minute
	resumeAdvice = "try again, and the download goes on from where it stopped"
)

var errStalled = errors.New("the server sent nothing for a minute")

// Download fetches the model into folder, checks its SHA-256 and gives its path. Cancelling ctx keeps what has arrived,
// and the next call goes on from there. progress, which may be nil, is called on this goroutine at each thousandth.
func (m Model) Download(ctx context.Context, folder string, progress func(done, total int64)) (string, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", fmt.Errorf("cannot make the folder for models: %w", err)
	}
	file := m.Path(folder)
	lock := flock.New(file + ".lock")
	defer lock.Close()
	switch locked, err := lock.TryLock(); {
	case err != nil:
		return "", fmt.Errorf("cannot write to the folder for models: %w", err)
	case !locked:
		return "", fmt.Errorf("%s is already being downloaded: wait for that to finish", m.Name)
	case m.Downloaded(folder):
		return file, nil
	}
	if progress == nil {
		progress = func(int64, int64) {}
	}
	part := file + ".part"
	sum, err := m.complete(ctx, part, progress)
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case err != nil:
		return "", err
	case sum != m.SHA256:
		return "", errors.Join(fmt.Errorf("the download of %s is damaged (its checksum is wrong) and was removed: try again", m.Name), os.Remove(part))
	}
	return file, os.Rename(part, file)
}

// complete adds what is missing to a partial file, and gives the whole file's checksum.
func (m Model) complete(ctx context.Context, part string, progress func(done, total int64)) (string, error) {
	f, err := os.OpenFile(part, os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return "", fmt.Errorf("cannot write to the folder for models: %w", err)
	}
	defer f.Close()
	have, err := f.Seek(0, io.SeekEnd)
	if err == nil && have < m.Bytes {
		err = m.fetch(ctx, f, have, progress)
	}
	if err != nil {
		return "", err
	}
	hash := sha256.New()
	if _, err := io.Copy(hash, io.NewSectionReader(f, 0, m.Bytes+1)); err != nil {
		return "", fmt.Errorf("cannot check the download: %w", err)
	}
	return hex.EncodeToString(hash.Sum(nil)), f.Sync()
}

func (m Model) fetch(ctx context.Context, f *os.File, have int64, progress func(done, total int64)) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stall := time.AfterFunc(longestStall, func() { cancel(errStalled) })
	defer stall.Stop()
	body, have, err := m.request(ctx, have)
	if err != nil {
		return err
	}
	defer body.Close()
	progress(have, m.Bytes)
	for buffer := make([]byte, 256<<10); have < m.Bytes; {
		stall.Reset(longestStall)
		n, readErr := body.Read(buffer[:min(int64(len(buffer)), m.Bytes-have)])
		if _, err := f.WriteAt(buffer[:n], have); err != nil {
			return fmt.Errorf("cannot save the model (%w): make room on the disk, then %s", err, resumeAdvice)
		}
		before := have
		have += int64(n)
		if have*1000/m.Bytes != before*1000/m.Bytes {
			progress(have, m.Bytes)
		}
		if readErr != nil && have < m.Bytes {
			return fmt.Errorf("the download broke off (%w): %s", readErr, resumeAdvice)
		}
	}
	return nil
}

// request asks for the file from an offset, and gives the offset at which the answer starts: a server may ignore ranges.
func (m Model) request(ctx context.Context, from int64) (io.ReadCloser, int64, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, m.URL, nil)
	if err != nil {
		return nil, 0, fmt.Errorf("the model's address is wrong (%w): check HF_ENDPOINT", err)
	}
	request.Header.Set("Range", fmt.Sprintf("bytes=%d-", from))
	response, err := http.DefaultClient.Do(request)
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err // The wrapper repeats a signed address of many lines.
	}
	if err != nil {
		return nil, 0, fmt.Errorf("cannot reach %s (%w): check the network, then try again", request.URL.Host, err)
	}
	if response.StatusCode == http.StatusOK {
		from = 0
	}
	switch {
	case response.StatusCode != http.StatusOK && response.StatusCode != http.StatusPartialContent:
		err = fmt.Errorf("%s answered %s: try again later, or download the file from %s and choose it", request.URL.Host, response.Status, m.Page)
	case response.ContentLength >= 0 && response.ContentLength != m.Bytes-from, strings.HasPrefix(response.Header.Get("Content-Type"), "text/html"):
		err = fmt.Errorf("%s sent something other than the model: check that the network does not want you to sign in", request.URL.Host)
	default:
		return response.Body, from, nil
	}
	return nil, 0, errors.Join(err, response.Body.Close())
}
