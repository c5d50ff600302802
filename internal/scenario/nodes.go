package scenario

import (
	"errors"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"example.com/imputesim/internal/host/input"
)

// resolve follows an alias. No key nests deeply, so aliases can't multiply the work.
func resolve(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

// items treats a lone value as a list of one, and an absent one as a list of none.
func items(node *yaml.Node) []*yaml.Node {
	if node == nil {
		return nil
	}
	if node.Kind == yaml.SequenceNode {
		return node.Content
	}
	return []*yaml.Node{node}
}

// text reads a node that must hold one value, as it was typed.
func (r *reader) text(at place, node *yaml.Node) (string, bool) {
	switch node = resolve(node); {
	case node.Kind != yaml.ScalarNode:
		r.fail(at.at(node), "expected a single value here, not a list or a mapping")
	case isBlank(node):
		r.fail(at.at(node), "has no value")
	case !utf8.ValidString(node.Value): // Only a flag can bring such bytes this far.
		r.fail(at.at(node), "%s is not UTF-8 text", input.Quote(node.Value))
	default:
		return node.Value, true
	}
	return "", false
}

// isBlank reports whether a key was written with nothing after it.
func isBlank(node *yaml.Node) bool {
	return node.Tag == "!!null" || strings.TrimSpace(node.Value) == "" && len(node.Content) == 0
}

// scalar reads and parses one value.
func (r *reader) scalar(at place, node *yaml.Node, parse parser) (Value, bool) {
	const longest = 200
	text, ok := r.text(at, node)
	if !ok || len(r.faults) == maxErrors {
		return Value{}, false
	}
	if len(text) > longest {
		r.fail(at.at(node), "%s is too long to be a value", input.Quote(text))
		return Value{}, false
	}
	value, err := parse(text)
	if inFile := at.line > 0; inFile && errors.As(err, new(doubt)) {
		r.warn(at.at(node), "is read as %v, but %v", value, err)
		return value, true
	}
	if err != nil {
		r.fail(at.at(node), "%v", err)
	}
	return value, err == nil
}

// entries yields the name and value of each entry of a mapping, until too many faults have been found.
func (r *reader) entries(mapping *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(name, value *yaml.Node) bool) {
		for pair := range slices.Chunk(mapping.Content, 2) {
			if len(r.faults) == maxErrors || !yield(pair[0], resolve(pair[1])) {
				return
			}
		}
	}
}

// fields reads a mapping whose keys are among names. It reports whether it found no fault.
func (r *reader) fields(at place, node *yaml.Node, names ...string) (fields map[string]*yaml.Node, ok bool) {
	if node.Kind != yaml.MappingNode {
		r.fail(at.at(node), "expected a mapping with the keys %s", strings.Join(names, ", "))
		return nil, false
	}
	fields = map[string]*yaml.Node{}
	for name, value := range r.entries(node) {
		switch index := indexFolded(names, name.Value); {
		case index < 0:
			r.fail(at.at(name), "unknown key %s; %s", input.Quote(name.Value), input.Nearest(name.Value, names))
		case fields[names[index]] != nil:
			r.fail(at.at(name), "%s is given twice", names[index])
		default:
			fields[names[index]] = value
		}
	}
	return fields, 2*len(fields) == len(node.Content)
}

// values reads a value, a list or a range. It returns nil if it refuses any.
func (r *reader) values(key *Key, set *setting) []Value {
	node := set.node
	switch {
	case node.Kind != yaml.ScalarNode && key.single != "":
		r.fail(set.place, "%s", key.single)
		return nil
	case node.Kind == yaml.MappingNode:
		return r.expandRange(key, set)
	case len(items(node)) == 0:
		r.fail(set.place, "the list is empty")
		return nil
	case len(items(node)) > maxCells:
		r.fail(set.place, "the list is longer than %d, the limit on cells", maxCells)
		return nil
	}
	return r.list(set.place, node, r.parser(key))
}

// list parses a value or a list of them. It returns nil if it refuses any.
func (r *reader) list(at place, node *yaml.Node, parse parser) (values []Value) {
	for _, item := range items(node) {
		if value, ok := r.scalar(at, item, parse); ok {
			values = append(values, value)
		}
	}
	if len(values) < len(items(node)) {
		return nil
	}
	return values
}

// expandRange lists the values of {from, to, step}.
func (r *reader) expandRange(key *Key, set *setting) []Value {
	names := []string{"from", "to", "step"}
	fields, ok := r.fields(set.place, set.node, names...)
	if !ok {
		return nil
	}
	var numbers [3]float64
	for i, name := range names {
		if fields[name] == nil {
			r.fail(set.place, "a range needs from, to and step; %s is absent", name)
			return nil
		}
		value, parsed := r.scalar(set.place, fields[name], anyNumber)
		numbers[i], ok = value.Number, ok && parsed
	}
	from, to, step := numbers[0], numbers[1], numbers[2]
	steps := math.Floor((to-from)/step + 1e-6)
	switch {
	case !ok:
		return nil
	case step == 0:
		r.fail(set.place, "step is 0, so the range never ends")
		return nil
	case steps < 0:
		r.fail(set.place, "a step of %v leads away from %v; change its sign", number(step), number(to))
		return nil
	case steps >= maxCells:
		r.fail(set.place, "the range has %.3g values, past the limit of %d cells", steps+1, maxCells)
		return nil
	}

	// Rounding to the decimals that were typed gives 0.3, not 0.30000000000000004.
	places := max(decimals(from), decimals(step))
	values, parse := make([]Value, int(steps)+1), r.parser(key)
	for i := range values {
		var err error
		if values[i], err = parse(strconv.FormatFloat(from+float64(i)*step, 'f', places, 64)); err != nil {
			r.fail(set.place, "in the range, %v", err)
			return nil
		}
	}
	if last := values[len(values)-1]; math.Abs(last.Number-to) > 1e-6*math.Abs(step) {
		r.warn(set.place, "steps of %v don't land on %v, so the range ends at %v", number(step), number(to), last)
	}
	return values
}

// decimals counts the digits after the point in the shortest form of x.
func decimals(x float64) int {
	_, fraction, _ := strings.Cut(strconv.FormatFloat(x, 'f', -1, 64), ".")
	return len(fraction)
}

// keyList reads one or more names of keys.
func (r *reader) keyList(at place, node *yaml.Node, among []*Key) (keys []*Key) {
	for _, item := range items(node) {
		name, ok := r.text(at, item)
		if !ok || len(r.faults) == maxErrors {
			continue
		}
		if key := r.key(at.at(item), name, among); key != nil && slices.Contains(keys, key) {
			r.fail(at.at(item), "%s is listed twice", key.Name)
		} else if key != nil {
			keys = append(keys, key)
		}
	}
	return keys
}
