// Package junit writes test results in the XML that CI servers read. It knows nothing of what was tested.
package junit

import (
	"encoding/xml"
	"fmt"
	"io"
	"time"
)

// Suite is a named list of cases.
type Suite struct {
	Name  string
	Cases []Case
}

// Case is one test. With none of Failure, Error and Skipped it has passed.
type Case struct {
	Name string
	Time time.Duration
	// Failure says in a line what was not as expected, Error why the case could not run, and Skipped why it was left out.
	Failure, Error, Skipped string
	// Detail is the longer account of any of the three, or else the case's output.
	Detail string
}

type totals struct {
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
	Time     string `xml:"time,attr"`
	took     time.Duration
}

type report struct {
	XMLName xml.Name `xml:"testsuites"`
	totals
	Suites []suite `xml:"testsuite"`
}

type suite struct {
	Name string `xml:"name,attr"`
	totals
	Skipped int        `xml:"skipped,attr"`
	Cases   []testCase `xml:"testcase"`
}

type testCase struct {
	Name    string `xml:"name,attr"`
	Class   string `xml:"classname,attr"`
	Time    string `xml:"time,attr"`
	Error   *note  `xml:"error"`
	Failure *note  `xml:"failure"`
	Skipped *note  `xml:"skipped"`
	Output  string `xml:"system-out,omitempty"`
}

type note struct {
	Message string `xml:"message,attr"`
	Detail  string `xml:",chardata"`
}

// Write writes one document. A character that XML cannot hold becomes U+FFFD.
func Write(w io.Writer, suites ...Suite) error {
	all := report{totals: totals{Time: seconds(0)}}
	for _, s := range suites {
		written := suite{Name: s.Name, totals: totals{Time: seconds(0)}}
		for _, c := range s.Cases {
			t := testCase{Name: c.Name, Class: s.Name, Time: seconds(c.Time)}
			switch {
			case c.Error != "":
				t.Error = &note{c.Error, c.Detail}
			case c.Failure != "":
				t.Failure = &note{c.Failure, c.Detail}
			case c.Skipped != "":
				t.Skipped = &note{c.Skipped, c.Detail}
				written.Skipped++
			default:
				t.Output = c.Detail
			}
			written.Cases = append(written.Cases, t)
			written.count(t, c.Time)
			all.count(t, c.Time)
		}
		all.Suites = append(all.Suites, written)
	}
	document, err := xml.MarshalIndent(all, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, document)
	}
	return err
}

func (t *totals) count(c testCase, took time.Duration) {
	t.Tests++
	t.took += took
	t.Time = seconds(t.took)
	if c.Failure != nil {
		t.Failures++
	}
	if c.Error != nil {
		t.Errors++
	}
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.3f", d.Seconds()) }
