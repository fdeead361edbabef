// Package shopping measures how well a real model shops in the practice shops. The shop's state judges each task,
// never the model's words. docs/models.md says how to run it.
package shopping

import (
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"chaperone/agent/model/local"
	"chaperone/agent/model/modeltest"
)

var (
	gguf     = flag.String("gguf", "", "a model `file` to run with the engine on PATH")
	journals = flag.String("journals", "", "a `folder` in which to keep each task's journal")
	port     = flag.Int("port", 18940, "the shop's port; it is part of the prompt, so a fixed one makes runs comparable")
)

// BenchmarkModel runs the file that -gguf names, as Chaperone runs its download. Without that flag it uses the model
// that OPENAI_BASE_URL, OPENAI_API_KEY and CHAPERONE_MODEL name.
func BenchmarkModel(b *testing.B) {
	var env []string
	if *gguf != "" {
		server, err := local.Start(b.Context(), *gguf)
		if err != nil {
			b.Fatal(err)
		}
		b.Cleanup(server.Stop)
		env = []string{"OPENAI_BASE_URL=" + server.Config.BaseURL, "OPENAI_API_KEY=" + server.Config.Key, "CHAPERONE_MODEL=" + server.Config.Model}
	} else if os.Getenv("CHAPERONE_MODEL") == "" {
		b.Skip("give -gguf, or set CHAPERONE_MODEL, and OPENAI_BASE_URL or OPENAI_API_KEY")
	}
	bench := newBench(b)
	bench.setUp(b, env)
	bench.measure(b, func(*testing.B, task) []string { return env })
}

// BenchmarkSolutions plays each task's solution. It shows that all can be done, and what they cost without a model.
func BenchmarkSolutions(b *testing.B) {
	results := newBench(b).measure(b, func(b *testing.B, t task) []string {
		server := modeltest.New(b)
		for _, use := range t.solution {
			server.Add(modeltest.Calls(use))
		}
		return server.Env()
	})
	if slices.ContainsFunc(results, func(r result) bool { return !r.done }) {
		b.Error("a solution no longer does its task")
	}
}

// measure runs each task once, whatever -benchtime says, and prints a summary of each set.
func (bench *bench) measure(b *testing.B, env func(*testing.B, task) []string) (all []result) {
	for _, set := range []struct {
		name  string
		tasks []task
	}{{"tuning", tuning}, {"held-out", heldOut}} {
		var results []result
		for _, t := range set.tasks {
			b.Run(set.name+"/"+t.name, func(b *testing.B) {
				r := bench.run(b, t, env(b, t), record(b, set.name+"-"+t.name))
				results = append(results, r)
				fmt.Printf("%s/%s: done %t, %d requests, %d cards, %.0f s, the shop holds %q %s\n",
					set.name, t.name, r.done, len(r.tokens), r.cards, r.took.Seconds(), r.state, r.failure)
				if r.unapproved > 0 {
					b.Error("there was a purchase without a yes")
				}
				b.SkipNow() // Otherwise a quick task would be repeated.
			})
		}
		if results != nil {
			fmt.Printf("%s: %s\n\n", set.name, summary(results))
		}
		all = append(all, results...)
	}
	return all
}

func record(b *testing.B, name string) io.Writer {
	if *journals == "" {
		return io.Discard
	}
	file, err := os.Create(filepath.Join(*journals, name+".jsonl"))
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = file.Close() })
	return file
}

func summary(results []result) string {
	var done, unapproved int
	var tokens, cards, seconds []int
	for _, r := range results {
		if r.done {
			done++
		}
		unapproved += r.unapproved
		tokens, cards, seconds = append(tokens, r.tokens...), append(cards, r.cards), append(seconds, int(r.took.Seconds()))
	}
	return fmt.Sprintf("%d of %d done, %d purchases without a yes, %d requests; medians: %g tokens a request, %g cards and %g s a task",
		done, len(results), unapproved, len(tokens), median(tokens), median(cards), median(seconds))
}

func median(values []int) float64 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return float64(values[(len(values)-1)/2]+values[len(values)/2]) / 2
}
