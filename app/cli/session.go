package cli

import (
	"context"
	"errors"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"chaperone/agent/site"
	"chaperone/app"
)

// browserFlags are the flags of every command that opens a page.
type browserFlags struct {
	profile     bool
	attach      string
	details     string
	autoApprove []string
	timeout     seconds
}

const defaultTimeout = 30 * time.Second

func (f *browserFlags) addTo(command *cobra.Command) {
	f.timeout = seconds(defaultTimeout)
	flags := command.Flags()
	flags.BoolVar(&f.profile, "profile", false, "use the window's profile, with its sign-ins, and not a throwaway one")
	flags.StringVar(&f.attach, "attach", "", "join the running browser at this DevTools `URL`")
	flags.StringArrayVar(&f.autoApprove, "auto-approve", nil, "allow this `HOST`'s calls unasked, purchases too; not with --profile")
	flags.StringVar(&f.details, "details", "", "use the name, e-mail, phone and address in this JSON `FILE`, which is not stored")
	flags.Var(&f.timeout, "timeout", "with --headless, end a call that the page has not answered in this time")
	command.MarkFlagsMutuallyExclusive("profile", "attach")
}

// seconds is a duration that may be given as a bare number of seconds.
type seconds time.Duration

func (s *seconds) String() string { return time.Duration(*s).String() }
func (*seconds) Type() string     { return "duration" }

func (s *seconds) Set(text string) error {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	d, err := time.ParseDuration(text)
	if err != nil || d <= 0 {
		return errors.New("give a time such as 30s or 2m")
	}
	*s = seconds(d)
	return nil
}

// options checks the flags, and puts what they say into o.
func (p *program) options(f browserFlags, o *app.SessionOptions) (app.BrowserOptions, error) {
	for _, host := range f.autoApprove {
		u, err := site.Address(host)
		switch {
		case f.profile:
			return app.BrowserOptions{}, usage("--auto-approve works only in a throwaway profile: leave out --profile")
		case err != nil:
			return app.BrowserOptions{}, usage("--auto-approve takes a host such as localhost or shop.example:8080, not %q", host)
		case f.attach != "" && !site.Loopback(u.String()):
			return app.BrowserOptions{}, usage("a browser that is attached to may be signed in, so --auto-approve takes only hosts on this computer there")
		}
		o.AutoApprove = append(o.AutoApprove, approvedHost(u))
	}
	if f.details != "" {
		if err := p.app.UseDetailsFile(f.details); err != nil {
			return app.BrowserOptions{}, err
		}
	}
	if p.headless {
		o.PersonTimeout = time.Duration(f.timeout)
	}
	return app.BrowserOptions{Lasting: f.profile, Headless: p.headless, Attach: f.attach}, nil
}

func approvedHost(u *url.URL) string {
	if u.Port() == "" {
		return strings.Trim(u.Host, "[]")
	}
	return u.Host
}

// inSession starts a browser and a session in it, opens the address unless it is empty, and closes both after do.
func (p *program) inSession(ctx context.Context, f browserFlags, o app.SessionOptions, address string, do func(*app.Session) error) error {
	if _, err := site.Address(address); err != nil && address != "" {
		return usage("%w", err)
	}
	browserOptions, err := p.options(f, &o)
	if err != nil {
		return err
	}
	// A private session must not write to the lasting profile, so it gets a copy of the sign-ins.
	copiesSignIns := o.Private && browserOptions.Lasting
	browserOptions.Lasting = browserOptions.Lasting && !o.Private
	if o.Browser, err = p.app.StartBrowser(ctx, browserOptions); err != nil {
		return err
	}
	defer o.Browser.Close()
	if copiesSignIns {
		p.warn("this private session has your sign-ins, so a site may keep what you look for in your account")
		if err := p.app.CopySignIns(ctx, app.BrowserOptions{Lasting: true}, o.Browser); err != nil {
			return err
		}
	}
	o.OwnsBrowser = true
	s, err := p.app.NewSession(o)
	if err != nil {
		return err
	}
	if address != "" {
		err = s.Gate.Open(ctx, address)
	}
	if err == nil {
		err = do(s)
	}
	return errors.Join(err, s.Close())
}
