package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/mayfetch/mayfetch/internal/catalog"
	"github.com/mayfetch/mayfetch/internal/edit"
	"github.com/mayfetch/mayfetch/internal/phrase"
	"github.com/mayfetch/mayfetch/internal/verify"
)

// maxListAge is the age past which a cached list would make impostors of new addresses.
const maxListAge = 30 * 24 * time.Hour

var notInFileName = regexp.MustCompile(`[^\w.-]+`)

// cachedList returns where the list at a URL is kept, as it was downloaded.
func cachedList(url string) (string, error) {
	dir, err := os.UserCacheDir()
	return filepath.Join(dir, "mayfetch", "ranges", notInFileName.ReplaceAllString(url, "_")), err
}

func (a *app) rangesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "ranges [WHAT]...",
		Short: "Download the addresses that operators publish, for --verify.",
		Long: `Ranges downloads the address lists of all known crawlers, or of the purposes,
operators or tokens named, into your cache folder. Run it daily: a list more
than 30 days old is not used. A failed download keeps the old list.

Exit 3 if a list could not be fetched.`,
		Example:           "  mayfetch ranges\n  mayfetch ranges Google OpenAI",
		ValidArgsFunction: offer(knownNames),
		RunE: func(cmd *cobra.Command, names []string) error {
			if len(names) == 0 {
				names = []string{""}
			}
			done := map[string]bool{"": true}
			for _, name := range names {
				crawlers, err := a.findCrawlers(name)
				if err != nil {
					return err
				}
				for _, c := range crawlers {
					if url := c.IPRangesURL; !done[url] {
						done[url] = true
						if err := a.updateList(cmd.Context(), url); err != nil {
							a.fail(fmt.Errorf("%s: %w", url, err))
						}
					}
				}
			}
			if len(done) == 1 {
				return errors.New("no list of addresses is known for that")
			}
			return nil
		},
	}
	a.networkFlags(cmd)
	return cmd
}

func (a *app) updateList(ctx context.Context, url string) error {
	a.showProgress("fetching %s", url)
	defer a.progress.clear()
	body, err := a.download(ctx, url)
	if err != nil {
		return err
	}
	defer body.Close()
	data, err := io.ReadAll(io.LimitReader(body, verify.MaxListSize+1))
	prefixes, parseErr := verify.ParseList(data)
	if err = cmp.Or(err, parseErr); err != nil {
		return fmt.Errorf("%w: %v", errUnknown, err)
	}
	path, err := cachedList(url)
	if err != nil {
		return err
	}
	if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o755), edit.WriteFile(path, data)); err != nil {
		return err
	}
	a.progress.clear()
	a.out.Printf("%s: %s\n", url, phrase.Count(len(prefixes), "range"))
	return nil
}

// verifyFlags are the flags of a command that can check identities.
type verifyFlags struct {
	verify   bool
	lists    []string
	resolver string
}

func (v *verifyFlags) add(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&v.verify, "verify", false, "check identities, by reverse DNS and the lists from mayfetch ranges")
	cmd.Flags().StringArrayVar(&v.lists, "ranges", nil, "with --verify, take the addresses of a crawler or an operator from a file, as `WHAT=FILE`")
	cmd.Flags().StringVar(&v.resolver, "resolver", "", "with --verify, ask the DNS server at this `ADDRESS`")
}

// verifier returns nil if identities are not to be checked.
func (a *app) verifier(v verifyFlags, maxLookups int64) (*verify.Verifier, error) {
	if !v.verify {
		if v.lists != nil || v.resolver != "" {
			return nil, errors.New("--ranges and --resolver go with --verify")
		}
		return nil, nil
	}
	o := verify.Options{Catalog: a.catalog, Ranges: verify.Ranges{}, MaxLookups: maxLookups, Now: time.Now}
	if v.resolver != "" {
		if _, _, err := net.SplitHostPort(v.resolver); err != nil {
			v.resolver = net.JoinHostPort(v.resolver, "53")
		}
		o.Resolver = verify.Resolver(v.resolver)
	}
	for _, spec := range v.lists {
		what, name, ok := strings.Cut(spec, "=")
		if !ok || what == "" {
			return nil, fmt.Errorf("--ranges %q is not of the form GPTBot=gptbot.json", spec)
		}
		crawlers, err := a.findCrawlers(what)
		if err != nil {
			return nil, err
		}
		if err := a.addList(o.Ranges, name, crawlers...); err != nil {
			return nil, err
		}
	}
	stale := false
	for _, c := range a.catalog.All() {
		path, _ := cachedList(c.IPRangesURL)
		info, err := os.Stat(path)
		switch {
		case c.IPRangesURL == "" || o.Ranges[verify.ListName(c)] != nil || err != nil:
		case time.Since(info.ModTime()) > maxListAge:
			stale = true
		default:
			if err := a.addList(o.Ranges, path, c); err != nil {
				return nil, err
			}
		}
	}
	if stale || len(o.Ranges) == 0 {
		a.warn("lists of addresses are missing or out of date, so more results are unknown; run mayfetch ranges")
	}
	return verify.New(o), nil
}

func (a *app) addList(ranges verify.Ranges, name string, crawlers ...*catalog.Crawler) error {
	data, err := a.readFile(name, verify.MaxListSize+1)
	if err != nil {
		return err
	}
	prefixes, err := verify.ParseList(data)
	if err != nil {
		return fileError(name, err)
	}
	for _, c := range crawlers {
		ranges.Add(c, prefixes)
	}
	return nil
}
