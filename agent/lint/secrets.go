package lint

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"chaperone/agent/core"
	"chaperone/agent/policy/classify"
	"chaperone/agent/toolresult"
	"chaperone/agent/vault"
)

// Both match the end of a name, since that says what a field holds: password_hint and email_opt_in hold neither.
var (
	secretName = regexp.MustCompile(`(^| )(pass ?(word|phrase|code)|passwd|pwd|passwort|kennwort|mot de passe|contrasena|wachtwoord|` +
		`cv[vc]2?|csc|security code|(card|cc) ?(number|num|no)|credit ?card|kartennummer|otp|totp|(one time|2fa|mfa|verification|recovery|backup) code|` +
		`(card|account|bank|security|login) pin|ssn|social security number|(api|secret|private) ?key|(client|api|app) secret|^secret|` +
		`(access|auth|bearer|refresh|session|api) token|seed phrase)( confirm(ation)?)?$`)
	personalName = regexp.MustCompile(`(^| )(iban|account number|routing number|(date of birth|birth ?date|birthday|dob)|passport( number)?|` +
		`(tax|national) id|(home|billing|shipping|delivery|saved) address(es)?|diagnosis|medications?|salary)$`)
	contactName = regexp.MustCompile(`(^| )(e ?mail( address)?|(tele)?phone( number)?|address(es)?|street)$`)
	// aboutThePerson tells a person's own details from a shop's address or a product's.
	aboutThePerson = regexp.MustCompile(`\b(user|customer|shopper|patient|member|account|profile|my|your|saved|signed in)s?\b`)
	givesPrivate   = regexp.MustCompile(`\b((user|customer|shopper|patient|member|my|your|saved|stored)( s|s)? (\w+ ){0,2}` +
		`(account|profile|address(es)?|e ?mail|phone|payment|cards?)|(account|personal) (details|data|info(rmation)?|balance)|` +
		`address book|medical (records?|history)|bank (account|details)|^get (account|profile|addresses)$)\b`)

	camelCase = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	nonWord   = regexp.MustCompile(`[^\pL\pN]+`)
)

// lowerCaseWords turns a name or a sentence into lower-case words.
func lowerCaseWords(text string) string {
	return strings.TrimSpace(strings.ToLower(nonWord.ReplaceAllString(camelCase.ReplaceAllString(text, "$1 $2"), " ")))
}

func (f field) holds(kind *regexp.Regexp) bool {
	return f.schema.Get("type").Str != "boolean" && kind.MatchString(lowerCaseWords(f.name))
}

func (s *lintedTool) checkSecretInputs() {
	secrets := pathsOf(s.inputs, func(f field) bool { return f.holds(secretName) || slices.Contains(s.SecretFields, f.path) })
	secrets = append(secrets, vault.SecretInputs(s.InputSchema)...)
	slices.Sort(secrets)
	if len(secrets) > 0 {
		s.report(Error, "secret-input", "Take it out of the tool, and let the person type it in the page.",
			"It takes a secret as input, which would pass through the model and its logs: %s.", listNames(slices.Compact(secrets)))
	}
}

const markSensitive = "Set annotations.sensitiveHint to true, or sensitiveHint on those fields of its outputSchema."

func (s *lintedTool) checkSensitiveOutput() {
	const rule, mend = "sensitive-without-hint", markSensitive
	if s.Sensitive {
		return
	}
	name, description := lowerCaseWords(s.Name), lowerCaseWords(s.Title+" "+s.Description)
	marked, own := vault.SecretInputs(s.OutputSchema), aboutThePerson.MatchString(name+" "+description)
	open := pathsOf(fieldsOf(s.OutputSchema), func(f field) bool {
		return !isMarked(marked, f) && (f.holds(secretName) || f.holds(personalName) || f.holds(contactName) && (own || aboutThePerson.MatchString(lowerCaseWords(f.path))))
	})
	switch reads := s.verdict.Class == core.Read || classify.Reads(s.forClassifier()); {
	case len(open) > 0:
		s.report(Warning, rule, mend, "Its result looks sensitive, and nothing marks it: %s.", listNames(open))
	case len(marked) == 0 && reads && (givesPrivate.MatchString(name) || givesPrivate.MatchString(description) || secretName.MatchString(name)):
		s.report(Warning, rule, mend, "It seems to give private data, and nothing marks it, so agents will send that to a model and store it.")
	}
}

// isMarked reports whether one of the marked paths is a field's own, or that of an object or a list around it.
func isMarked(marked []string, f field) bool {
	return slices.ContainsFunc(marked, func(path string) bool {
		return path == f.path || strings.HasPrefix(f.path, path+".") || strings.HasPrefix(f.path, path+"[") || strings.HasSuffix(path, "."+f.name)
	})
}

// checkPersonalData finds the values in a result that Chaperone keeps back although the site has not marked them.
// known has the handles that the session had met before, which the site may merely be repeating.
func (s *lintedTool) checkPersonalData(result json.RawMessage, known map[string]bool) {
	if s.Sensitive || s.reported("unmarked-personal-data") {
		return
	}
	// A recording from before contact data was sealed has the values themselves. Their handles must not pass for known ones.
	const firstHandle = 900_000_000
	sealed := vault.New(firstHandle).Seal(vault.Source{Origin: s.Origin, Tool: s.Name}, result, vault.PrivateParts)
	marked := vault.SecretInputs(s.OutputSchema)
	var paths []string
	var visit func(value gjson.Result, f field, depth int)
	visit = func(value gjson.Result, f field, depth int) {
		isNew := func(handle string) bool { return !known[handle] && !vault.IsDetail(handle) }
		switch {
		case isMarked(marked, f) || depth > maxDepth || value.Get("type").Str == "secret_reference":
		case value.Type == gjson.JSON:
			value.ForEach(func(key, member gjson.Result) bool {
				below := field{name: f.name, path: f.path + "[]"}
				if value.IsObject() {
					below = field{name: key.Str, path: strings.TrimPrefix(f.path+"."+key.Str, ".")}
				}
				visit(member, below, depth+1)
				return true
			})
		case slices.ContainsFunc(vault.Handles(value.Str), isNew) && !slices.Contains(paths, f.path):
			paths = append(paths, cmp.Or(f.path, "its text"))
		}
	}
	visit(toolresult.Unwrap(sealed).Value, field{}, 0)
	if len(paths) > 0 {
		s.report(Warning, "unmarked-personal-data", markSensitive,
			"It gave personal data that nothing marks, so most agents will send that to a model and store it: %s.", listNames(paths))
	}
}
