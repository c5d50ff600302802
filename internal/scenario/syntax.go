package scenario

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"sort"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"gopkg.in/yaml.v3"

	"example.com/imputesim/internal/host/input"
)

// document returns the file's one mapping.
func document(file string, text []byte) (*yaml.Node, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	if err != nil {
		return nil, input.At(file, 0, "%v", err)
	}
	text = forYAML11(text)
	documents, err := decode(text)
	if err != nil {
		return nil, syntaxFault(file, text)
	}
	var root *yaml.Node
	for _, doc := range documents {
		switch top := doc.Content[0]; {
		case top.Tag == "!!null":
		case root != nil:
			return nil, input.At(file, doc.Line, "a second document starts here; a file holds one scenario")
		case top.Kind != yaml.MappingNode:
			return nil, input.At(file, top.Line, "expected \"key: value\" lines, with a space after each colon")
		default:
			root = top
		}
	}
	if root == nil {
		return nil, input.At(file, 1, "is empty; imputesim init prints a starter")
	}
	if key := mergeKey(root); key != nil {
		return nil, input.At(file, key.Line, noMergeKeys)
	}
	return root, nil
}

func decode(text []byte) (documents []*yaml.Node, err error) {
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	for {
		doc := new(yaml.Node)
		if err := decoder.Decode(doc); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, err
		}
		documents = append(documents, doc)
	}
}

var (
	versionDirective = regexp.MustCompile(`(?m)^%YAML[ \t]+1\.2\b`)
	jsonString       = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
)

// forYAML11 rewrites, on the same lines, what YAML 1.2 and JSON allow but the library doesn't. The versions differ
// otherwise only in how they read values, and a [parser] does that.
func forYAML11(text []byte) []byte {
	if !json.Valid(text) || !utf8.Valid(text) {
		return versionDirective.ReplaceAll(text, []byte("%YAML 1.1"))
	}
	return jsonString.ReplaceAllFunc(text, func(literal []byte) []byte {
		var content string
		_ = json.Unmarshal(literal, &content)           // It is valid.
		return strconv.AppendQuoteToASCII(nil, content) // Each of Go's escapes is also YAML's.
	})
}

const noMergeKeys = "<< is a merge key, which a scenario doesn't take; write out the keys that it stands for"

// mergeKey finds a << anywhere under a node, or returns nil.
func mergeKey(node *yaml.Node) *yaml.Node {
	for i, child := range node.Content {
		if node.Kind == yaml.MappingNode && i%2 == 0 && child.Tag == "!!merge" {
			return child
		}
		if key := mergeKey(child); key != nil {
			return key
		}
	}
	return nil
}

// problem is the library's complaint about a text. Its line is where the construct that it was reading began.
type problem struct {
	line int
	text string
}

var libraryError = regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)`)

// The library's words for three faults that show only on a later line.
const (
	inBrackets = "did not find expected ','"
	noValue    = "did not find expected node content"
	inQuotes   = "found unexpected end of stream"
)

// problemIn is the zero problem if the text is sound.
func problemIn(text []byte) problem {
	// The library counts from 0, and takes line 0 for no line at all. A blank first line mends both.
	_, err := decode(append([]byte("\n"), text...))
	if err == nil {
		return problem{}
	}
	parts := libraryError.FindStringSubmatch(err.Error())
	line, _ := strconv.Atoi(parts[1])
	return problem{line, parts[2]}
}

var lineEnd = regexp.MustCompile(`\r\n?|\n|$`)

// syntaxFault places and explains a YAML error, since the library's lines are off and its words seldom say what to
// change. The fault shows on the first line at which the text so far has the whole text's problem.
func syntaxFault(file string, text []byte) error {
	ends := append([][]int{{0, 0}}, lineEnd.FindAllIndex(text, -1)...)
	upTo := func(line int) []byte { return text[:ends[line][1]] }
	showsOn := func(p problem, last int) int {
		return sort.Search(last, func(line int) bool { return problemIn(upTo(line)) == p })
	}
	if !utf8.Valid(text) {
		line := sort.Search(len(ends), func(line int) bool { return !utf8.Valid(upTo(line)) })
		return input.At(file, line, "this line is not UTF-8 text; save the file as UTF-8")
	}
	found := problemIn(text)
	line := max(showsOn(found, len(ends)-1), 1)
	if before := problemIn(upTo(line - 1)); before.text == inQuotes { // It ran on to the next quote.
		found, line = before, showsOn(before, line-1)
	}
	if found.text == noValue { // The text may stop just after a bracket or a comma.
		if completed := problemIn(append(bytes.Clone(text), "\n0"...)); completed.text != noValue {
			found = completed
		}
	}

	count := func(mark string) int { return bytes.Count(text, []byte(mark)) }
	unclosed := count("[") > count("]") || count("{") > count("}")
	switch {
	case found.text == inQuotes:
		return input.At(file, line, "a quote opens on this line and is not closed")
	case strings.HasPrefix(found.text, inBrackets) && unclosed:
		return input.At(file, found.line, "a bracket opens on this line and is not closed")
	}
	faultyLine := string(upTo(line)[ends[line-1][1]:])
	return input.At(file, line, "%s; %s", found.text, likelyCause(found.text, faultyLine, text))
}

// likelyCause says what to change, from the library's words, the line where the fault shows and the whole text.
func likelyCause(complaint, line string, text []byte) string {
	switch {
	case bytes.Contains(text, []byte("```")):
		return "remove the ``` fence lines"
	case strings.Contains(complaint, "escape") || strings.Contains(complaint, "hexdecimal"):
		return `between double quotes a backslash starts an escape; use single quotes`
	case strings.Contains(complaint, "control characters"):
		return "this line holds a character that is not text; remove it"
	case strings.Contains(complaint, "anchor"):
		return "a * that starts a value refers to an earlier &name; quote it if it is text"
	case strings.HasPrefix(line, "%"):
		return "remove this line, or follow %YAML 1.1 or 1.2 with a line of ---"
	case bytes.ContainsRune(text, '\u00a0'):
		return "replace the non-breaking spaces with plain ones"
	case strings.HasPrefix(strings.TrimLeft(line, " "), "\t"):
		return "indent with spaces, not tabs"
	case strings.HasPrefix(complaint, inBrackets):
		return "a comma is missing at about this line, or a bracket doesn't match"
	}
	return `check the indentation and the space after each colon, ` +
		`and quote any text that holds ": " or starts with a sign`
}
