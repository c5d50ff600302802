package scenario

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strconv"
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
	var root *yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(forYAML11(text))); ; {
		var doc yaml.Node
		switch err := decoder.Decode(&doc); {
		case errors.Is(err, io.EOF) && root == nil:
			return nil, input.At(file, 1, "is empty; imputesim init prints a starter")
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, input.At(file, 0, "%v; %s", err, syntaxAdvice)
		case doc.Content[0].Tag == "!!null":
		case root != nil:
			return nil, input.At(file, doc.Line, "a second document starts here; a file holds one scenario")
		case doc.Content[0].Kind != yaml.MappingNode:
			return nil, input.At(file, doc.Line, `expected "key: value" lines, with a space after each colon`)
		default:
			root = doc.Content[0]
		}
	}
}

// syntaxAdvice follows the library's message, which seldom says what to change. Its line is at or before the fault.
const syntaxAdvice = "from there on, look for an open bracket or quote, a tab or a non-breaking space, " +
	"a ``` fence, or text that needs single quotes since it holds \": \" or a backslash"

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

// Heading writes the name and description of a scenario, quoted as they need to be.
func Heading(name, description string) (string, error) {
	text, err := yaml.Marshal(struct{ Name, Description string }{name, description})
	return string(text), err
}
