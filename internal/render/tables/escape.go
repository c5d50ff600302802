package tables

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"example.com/imputesim/internal/host/table"
)

// commands spell characters in plain ASCII that needs no package and no font encoding, under any TeX engine.
var commands = func() map[rune]string {
	all := map[rune]string{
		'\\': `\textbackslash{}`, '~': `\textasciitilde{}`, '^': `\textasciicircum{}`, '|': `\textbar{}`,
		'<': `\textless{}`, '>': `\textgreater{}`, '"': `{''}`, '`': `\textasciigrave{}`,
		// At the start of a row, the \\ before it would take these as its own.
		'[': `{[}`, '*': `{*}`,
		'‘': "{`}", '’': `{'}`, '“': "{``}", '”': `{''}`, '–': `\textendash{}`, '—': `\textemdash{}`, '…': `\dots{}`,
		'†': `\dag{}`, '‡': `\ddag{}`, '§': `\S{}`, '°': `\textdegree{}`, '\u00a0': `~`, 'ʜ': `$_H$`, 'ₒ': `$_o$`,
		'ß': `\ss{}`, 'ø': `\o{}`, 'Ø': `\O{}`, 'ł': `\l{}`, 'Ł': `\L{}`, 'ı': `\i{}`,
		'æ': `\ae{}`, 'Æ': `\AE{}`, 'œ': `\oe{}`, 'Œ': `\OE{}`, '−': `$-$`, '√': `$\surd$`,
	}
	for _, r := range `&%$#_{}` {
		all[r] = `\` + string(r)
	}
	inMath := func(characters, names string) {
		for i, name := range strings.Fields(names) {
			all[[]rune(characters)[i]] = `$\` + name + `$`
		}
	}
	inMath("αβγδεζηθικλμµ", "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu mu")
	inMath("νξπρστυφχψω", "nu xi pi rho sigma tau upsilon phi chi psi omega")
	inMath("ΓΔΘΛΞΠΣΦΨΩ", "Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega")
	inMath("±×÷·≠≤≥≈∞→", "pm times div cdot neq leq geq approx infty rightarrow")
	for digit := range 10 {
		all['₀'+rune(digit)] = fmt.Sprintf("$_%d$", digit)
		all[[]rune("⁰¹²³⁴⁵⁶⁷⁸⁹")[digit]] = fmt.Sprintf("$^%d$", digit)
	}
	return all
}()

// accents gives TeX's command for each combining mark that its default fonts have.
var accents = map[rune]string{
	'\u0300': "`", '\u0301': `'`, '\u0302': `^`, '\u0303': `~`, '\u0304': `=`, '\u0306': `u`, '\u0307': `.`,
	'\u0308': `"`, '\u030a': `r`, '\u030b': `H`, '\u030c': `v`, '\u0323': `d`, '\u0327': `c`,
}

// escaper turns text into LaTeX, and remembers the characters that it had no command for.
type escaper struct{ unknown []rune }

func (e *escaper) text(text string) string {
	var out strings.Builder
	for _, r := range norm.NFC.String(table.Printable(text)) {
		out.WriteString(e.character(r))
	}
	// Two hyphens would make a dash.
	return strings.ReplaceAll(strings.ReplaceAll(out.String(), "--", "-{}-"), "--", "-{}-")
}

func (e *escaper) character(r rune) string {
	if command, found := commands[r]; found {
		return command
	}
	if r <= unicode.MaxASCII {
		return string(r)
	}
	parts := []rune(norm.NFD.String(string(r)))
	if len(parts) == 2 && parts[0] <= unicode.MaxASCII && accents[parts[1]] != "" {
		return `\` + accents[parts[1]] + "{" + string(parts[0]) + "}"
	}
	if !slices.Contains(e.unknown, r) {
		e.unknown = append(e.unknown, r)
	}
	return fmt.Sprintf("{[%U]}", r)
}

// numeral is a number as it is written. That of -1.5e-06 has the parts "-1", ".5" and "-6".
type numeral struct{ whole, decimals, power string }

var numeralPattern = regexp.MustCompile(`^(-?\d+)(\.\d+)?(?:e\+?(-?)0*(\d+))?$`)

func readNumeral(text string) (numeral, bool) {
	parts := numeralPattern.FindStringSubmatch(text)
	if parts == nil {
		return numeral{}, false
	}
	return numeral{parts[1], parts[2], parts[3] + parts[4]}, true
}

// cell is [escaper.text], but a number gets a true minus and a true power of ten.
func (e *escaper) cell(text string) string {
	n, ok := readNumeral(text)
	switch {
	case !ok:
		return e.text(text)
	case n.power != "":
		return fmt.Sprintf(`$%s%s{\times}10^{%s}$`, n.whole, n.decimals, n.power)
	case text[0] == '-':
		return "$" + text + "$"
	}
	return text
}

func (e *escaper) warnings() []string {
	const mostNamed = 10
	if len(e.unknown) == 0 {
		return nil
	}
	named := strings.Join(strings.Split(string(e.unknown[:min(len(e.unknown), mostNamed)]), ""), " ")
	return []string{fmt.Sprintf("LaTeX's standard fonts lack %s of the table (%s), "+
		"so each is written as its code, such as [%U]",
		table.Plural(len(e.unknown), "character"), named, e.unknown[0])}
}
