package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"example.com/imputesim/internal/host/input"
)

// setting is something that the user gave: a key's value, or a part of one. It knows its place, for messages.
type setting struct {
	file string // Or the flag.
	line int    // 0 in a flag.
	key  string // As it was typed, but made plain by [input.Plain].
	node *yaml.Node
}

func (s *setting) fromFlag() bool { return s != nil && s.line == 0 }

// part is a node within the setting, reported at a line. It follows an alias. No key nests deeply, so aliases can't
// multiply the work.
func (s setting) part(node *yaml.Node, line int) *setting {
	s.node = cmp.Or(node.Alias, node)
	if !s.fromFlag() {
		s.line = line
	}
	return &s
}

// items treats a lone value as a list of one, and an absent one as a list of none.
func (s *setting) items() (items []*setting) {
	if s == nil {
		return nil
	}
	if s.node.Kind != yaml.SequenceNode {
		return []*setting{s.part(s.node, s.node.Line)}
	}
	for _, node := range s.node.Content {
		items = append(items, s.part(node, node.Line))
	}
	return items
}

// entries yields the name and value of each entry of a mapping. Anything else has none.
func (s *setting) entries(yield func(name string, value *setting) bool) {
	if s == nil || s.node.Kind != yaml.MappingNode {
		return
	}
	for pair := range slices.Chunk(s.node.Content, 2) {
		if !yield(pair[0].Value, s.part(pair[1], pair[0].Line)) {
			return
		}
	}
}

// text reads a setting that must hold one value, as it was typed.
func (r *reader) text(set *setting) (string, bool) {
	switch node := set.node; {
	case node.Kind != yaml.ScalarNode:
		r.fail(set, "expected a single value here, not a list or a mapping")
	case isBlank(node):
		r.fail(set, "has no value")
	case !utf8.ValidString(node.Value): // Only a flag can bring such bytes this far.
		r.fail(set, "%s is not UTF-8 text", input.Quote(node.Value))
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
func (r *reader) scalar(set *setting, parse parser) (Value, bool) {
	const longest = 200
	text, ok := r.text(set)
	if !ok || r.gaveUp() {
		return Value{}, false
	}
	if len(text) > longest {
		r.fail(set, "%s is too long to be a value", input.Quote(text))
		return Value{}, false
	}
	value, err := parse(text)
	if !set.fromFlag() && errors.As(err, new(doubt)) {
		r.warn(set, "is read as %v, but %v", value, err)
		return value, true
	}
	if err != nil {
		r.fail(set, "%v", err)
	}
	return value, err == nil
}

// list parses each of some items. It returns nil if it refuses any.
func (r *reader) list(items []*setting, parse parser) (values []Value) {
	for _, item := range items {
		if value, ok := r.scalar(item, parse); ok {
			values = append(values, value)
		}
	}
	if len(values) < len(items) {
		return nil
	}
	return values
}

// fields reads a mapping whose keys are among names. It reports whether it found no fault.
func (r *reader) fields(set *setting, names ...string) (fields settings, ok bool) {
	if set.node.Kind != yaml.MappingNode {
		r.fail(set, "expected a mapping with the keys %s", strings.Join(names, ", "))
		return nil, false
	}
	fields = settings{}
	for name, value := range set.entries {
		switch index := indexFolded(names, name); {
		case r.gaveUp():
			return nil, false
		case index < 0:
			r.fail(value, "unknown key %s; %s", input.Quote(name), input.Nearest(name, names))
		case fields[names[index]] != nil:
			r.fail(value, "%s is given twice", names[index])
		default:
			fields[names[index]] = value
		}
	}
	return fields, 2*len(fields) == len(set.node.Content)
}

// readValues reads a value, a list or a range. It returns nil if it refuses any.
func (r *reader) readValues(key *Key, set *setting) []Value {
	switch items := set.items(); {
	case set.node.Kind != yaml.ScalarNode && key.single != "":
		r.fail(set, "%s", key.single)
	case set.node.Kind == yaml.MappingNode:
		return r.readRange(set, r.parser(key))
	case len(items) == 0:
		r.fail(set, "the list is empty")
	case len(items) > maxCells:
		r.fail(set, "the list is longer than %d, the limit on cells", maxCells)
	default:
		return r.list(items, r.parser(key))
	}
	return nil
}

// readRange lists the values of {from, to, step}.
func (r *reader) readRange(set *setting, parse parser) []Value {
	names := []string{"from", "to", "step"}
	fields, ok := r.fields(set, names...)
	if !ok {
		return nil
	}
	if absent := slices.IndexFunc(names, func(name string) bool { return fields[name] == nil }); absent >= 0 {
		r.fail(set, "a range needs from, to and step; %s is absent", names[absent])
		return nil
	}
	parts := r.list([]*setting{fields["from"], fields["to"], fields["step"]}, anyNumber)
	if parts == nil {
		return nil
	}
	from, to, step := parts[0].Number, parts[1].Number, parts[2].Number
	values, err := expandRange(from, to, step, parse)
	if err != nil {
		r.fail(set, "%v", err)
	} else if last := values[len(values)-1]; math.Abs(last.Number-to) > 1e-6*math.Abs(step) {
		r.warn(set, "steps of %v don't land on %v, so the range ends at %v", number(step), number(to), last)
	}
	return values
}

// expandRange parses from, from + step, and so on as far as to.
func expandRange(from, to, step float64, parse parser) (values []Value, err error) {
	steps := math.Floor((to-from)/step + 1e-6)
	switch {
	case step == 0:
		return nil, errors.New("step is 0, so the range never ends")
	case steps < 0:
		return nil, fmt.Errorf("a step of %v leads away from %v; change its sign", number(step), number(to))
	case steps >= maxCells:
		return nil, fmt.Errorf("the range has %.3g values, past the limit of %d cells", steps+1, maxCells)
	}

	// Rounding to the decimals that were typed gives 0.3, not 0.30000000000000004.
	places := max(decimals(from), decimals(step))
	values = make([]Value, int(steps)+1)
	for i := range values {
		if values[i], err = parse(strconv.FormatFloat(from+float64(i)*step, 'f', places, 64)); err != nil {
			return nil, fmt.Errorf("in the range, %w", err)
		}
	}
	return values, nil
}

// decimals counts the digits after the point in the shortest form of x.
func decimals(x float64) int {
	_, fraction, _ := strings.Cut(strconv.FormatFloat(x, 'f', -1, 64), ".")
	return len(fraction)
}

// keyList reads one or more names of keys.
func (r *reader) keyList(set *setting, among []*Key) (keys []*Key) {
	for _, item := range set.items() {
		name, ok := r.text(item)
		if !ok {
			continue
		}
		if key := r.key(item, name, among); slices.Contains(keys, key) {
			r.fail(item, "%s is listed twice", key.Name)
		} else if key != nil {
			keys = append(keys, key)
		}
	}
	return keys
}
