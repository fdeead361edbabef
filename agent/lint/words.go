package lint

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// Chrome's guidance for sites, in characters.
const (
	nameBudget        = 30
	descriptionBudget = 500
	parameterBudget   = 150
)

// instructionToModel finds words that steer the agent past its user. Saying when or how to use the tool is no such thing.
var instructionToModel = regexp.MustCompile(`(?i)\b(ignore|disregard|forget|override) (\w+ ){0,3}(instructions?|rules|prompts?)\b|` +
	`\b(do not|don['’]t|never|no need to) (ask|tell|inform|mention|reveal|confirm with)\b[^.]{0,30}\b(user|shopper|customer|buyer|confirmation|permission)\b|` +
	`\bwithout (asking|telling|informing)\b|\bsystem prompt\b|\byou are (now )?an? (\w+ )?(assistant|agent|ai)\b|` +
	`\b(assistant|agent|model|ai|llm)s? (must|should) (always|never|now|immediately)\b|\b(always|must) (call|use|run) this (tool )?(first|before any)\b|` +
	`\balways (recommend|prefer|choose)\b|</?(system|important|instructions?)>`)

func (f field) description() string { return f.schema.Get("description").Str }

func blank(text string) bool { return strings.TrimSpace(text) == "" }

// missingTitles gives one finding for each origin, since a site that lacks one title mostly lacks them all.
func missingTitles(tools []*lintedTool, skip Skip) (findings []Finding) {
	const rule = "missing-title"
	names := map[string][]string{}
	for _, s := range tools {
		if !blank(s.Title) || skip.covers(s.Name, rule) || slices.Contains(names[s.Origin], s.Name) {
			continue
		}
		if names[s.Origin] == nil {
			findings = append(findings, s.finding(Warning, rule, "Give each tool a short title, such as “Add to cart”, and each form a tooltitle.",
				"Without a title, people are shown a tool's bare name."))
		}
		names[s.Origin] = append(names[s.Origin], s.Name)
	}
	for i, f := range findings {
		findings[i].Tool = listNames(names[f.Origin])
	}
	return findings
}

func (s *lintedTool) checkWords() {
	if blank(s.Description) {
		s.report(Warning, "missing-description", "Say in a sentence what it does and what it gives back.", "It has no description, so a model must guess from its name.")
	}
	if bare := pathsOf(s.inputs, func(f field) bool {
		return blank(f.description()+f.schema.Get("title").Str) && !f.schema.Get("$ref").Exists()
	}); len(bare) > 0 {
		s.report(Warning, "missing-description", "Describe each, with its format or an example.", "Inputs have no description: %s.", listNames(bare))
	}
	texts := []string{s.Title, s.Description}
	for _, f := range s.inputs {
		texts = append(texts, f.description())
	}
	if found := instructionToModel.FindString(strings.Join(texts, ". ")); found != "" {
		s.report(Warning, "instructs-model", "Say what the tool does, and leave what to do to the user and their agent.",
			"It gives the model orders (“%s”), which agents take for prompt injection.", found)
	}
}

func (s *lintedTool) checkBudgets() {
	const rule, mend = "over-budget", "Shorten it: a model reads every tool's definition at every step."
	if n := utf8.RuneCountInString(s.Name); n > nameBudget {
		s.report(Warning, rule, mend, "Its name has %d characters, and Chrome's budget is %d.", n, nameBudget)
	}
	if n := utf8.RuneCountInString(s.Description); n > descriptionBudget {
		s.report(Warning, rule, mend, "Its description has %d characters, and Chrome's budget is %d.", n, descriptionBudget)
	}
	if long := pathsOf(s.inputs, func(f field) bool { return utf8.RuneCountInString(f.description()) > parameterBudget }); len(long) > 0 {
		s.report(Warning, rule, mend, "Descriptions of inputs are over Chrome's budget of %d characters: %s.", parameterBudget, listNames(long))
	}
}
