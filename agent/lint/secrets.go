package lint

import (
	"regexp"
	"slices"
	"strings"

	"chaperone/agent/core"
	"chaperone/agent/policy/classify"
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

	humps   = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	nonWord = regexp.MustCompile(`[^\pL\pN]+`)
)

// spaced turns a name or a sentence into lower-case words.
func spaced(text string) string {
	return strings.TrimSpace(strings.ToLower(nonWord.ReplaceAllString(humps.ReplaceAllString(text, "$1 $2"), " ")))
}

func (f field) holds(kind *regexp.Regexp) bool {
	return f.schema.Get("type").Str != "boolean" && kind.MatchString(spaced(f.name))
}

func (s *subject) checkSecretInputs() {
	secrets := pathsOf(s.inputs, func(f field) bool { return f.holds(secretName) || slices.Contains(s.SecretInputs, f.path) })
	secrets = append(secrets, vault.SecretInputs(s.InputSchema)...)
	if slices.Sort(secrets); len(secrets) > 0 {
		s.report(Error, "secret-input", "Take it out of the tool, and let the person type it in the page.",
			"It takes a secret as input, which would pass through the model and its logs: %s.", list(slices.Compact(secrets)))
	}
}

func (s *subject) checkSensitiveOutput() {
	const rule, mend = "sensitive-without-hint", "Set annotations.sensitiveHint to true, or sensitiveHint on those fields of its outputSchema."
	if s.Page.Hints.Sensitive || s.Page.Unseen {
		return
	}
	name, description := spaced(s.Name), spaced(s.Title+" "+s.Description)
	marked, own := vault.SecretInputs(s.OutputSchema), aboutThePerson.MatchString(name+" "+description)
	open := pathsOf(fieldsOf(s.OutputSchema), func(f field) bool {
		covered := slices.ContainsFunc(marked, func(path string) bool {
			return path == f.path || strings.HasPrefix(f.path, path+".") || strings.HasPrefix(f.path, path+"[") || strings.HasSuffix(path, "."+f.name)
		})
		return !covered && (f.holds(secretName) || f.holds(personalName) || f.holds(contactName) && (own || aboutThePerson.MatchString(spaced(f.path))))
	})
	switch reads := s.Class == core.Read || classify.Reads(s.Words()); {
	case len(open) > 0:
		s.report(Warning, rule, mend, "Its result looks sensitive, and nothing marks it: %s.", list(open))
	case len(marked) == 0 && reads && (givesPrivate.MatchString(name) || givesPrivate.MatchString(description) || secretName.MatchString(name)):
		s.report(Warning, rule, mend, "It seems to give private data, and nothing marks it, so agents will send that to a model and store it.")
	}
}
