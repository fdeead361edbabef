package cli

import (
	"bytes"
	"errors"
	"io"
	"os"
)

// checkReport refuses, before any work is done, a report file that cannot be written or that is one of the inputs.
// An empty path asks for no report.
func checkReport(path string, inputs []string) error {
	if path == "" {
		return nil
	}
	before, err := os.Stat(path)
	existed := err == nil
	for _, input := range inputs {
		if other, err := os.Stat(input); err == nil && existed && os.SameFile(before, other) {
			return usage("the report would overwrite %s: give it another name", input)
		}
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return usage("the report cannot be written: %w", err)
	}
	if existed {
		return file.Close()
	}
	return errors.Join(file.Close(), os.Remove(path))
}

func writeReport(path string, write func(io.Writer) error) error {
	if path == "" {
		return nil
	}
	var report bytes.Buffer
	if err := write(&report); err != nil {
		return err
	}
	return os.WriteFile(path, report.Bytes(), 0o666)
}
