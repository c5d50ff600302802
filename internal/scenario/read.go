package scenario

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/scenarios"
)

// Limits on a scenario.
const (
	maxBytes       = 1 << 20
	maxRecordBytes = 16 << 20 // A run.json spells its ranges out, and lists its files.
	maxCells       = 100_000
	MaxRows        = 1_000_000
	maxErrors      = 50 // Reported at once.
)

// Override replaces one key of a scenario.
type Override struct {
	Flag       string // What the user typed, for messages.
	Key, Value string // The value is YAML.
}

// Loader holds what a scenario's meaning depends on, beside its text.
type Loader struct {
	Methods *method.Registry // Nil is the built-in ones.
	// Command says that another program is given the datasets, a batch at a time, so every cell draws rows.
	Command bool
	// Elsewhere says that another program may read the datasets apart from this one, so versus may name its statistic.
	Elsewhere bool
	// AddsTwins says that the caller gives each cell its twin under H0, as solve does, so the grid needs none.
	AddsTwins bool
	// StandIns lets a record name Go methods that this program lacks. Such a scenario can be shown, but not run.
	StandIns bool
}

// BuiltIn is [Loader.BuiltIn] with the built-in methods.
func BuiltIn(name string, overrides ...Override) (*Scenario, error) {
	return Loader{}.BuiltIn(name, overrides...)
}

// Parse is [Loader.Parse] with the built-in methods.
func Parse(file string, text []byte, overrides ...Override) (*Scenario, error) {
	return Loader{}.Parse(file, text, overrides...)
}

// Load reads the scenario, or the record of a run, at a path or, failing that, the built-in one of that name.
func (l Loader) Load(pathOrName string, overrides ...Override) (*Scenario, error) {
	info, err := os.Stat(pathOrName)
	if _, builtIn := scenarios.Text(pathOrName); builtIn && (err != nil || info.IsDir()) {
		return l.BuiltIn(pathOrName, overrides...)
	}
	if errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(pathOrName, `./\`) {
		return nil, input.At(pathOrName, 0, "no such file or built-in scenario; %s",
			input.Nearest(pathOrName, scenarios.Names()))
	}
	file, err := input.Open(pathOrName)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, maxRecordBytes+1))
	if err != nil {
		return nil, err
	}
	s, err := l.Parse(pathOrName, text, overrides...)
	if err == nil {
		s.Path = pathOrName
	}
	return s, err
}

// BuiltIn reads a scenario of the built-in study.
func (l Loader) BuiltIn(name string, overrides ...Override) (*Scenario, error) {
	text, ok := scenarios.Text(name)
	if !ok {
		return nil, input.Errorf("no built-in scenario is named %s; %s",
			input.Quote(name), input.Nearest(name, scenarios.Names()))
	}
	return l.Parse(name, text, overrides...)
}

// Parse reads a scenario and expands its grid. The error joins every fault that was found.
func (l Loader) Parse(file string, text []byte, overrides ...Override) (*Scenario, error) {
	const firstLines = 100 // Bytes, in which a record names its format.
	isRecord := bytes.Contains(text[:min(len(text), firstLines)], []byte(formatField))
	if len(text) > maxBytes && (len(text) > maxRecordBytes || !isRecord) {
		return nil, input.At(file, 0, "is larger than 1 MiB, the limit for a scenario")
	}
	return l.Restore(file, text, overrides...)
}

// Restore is [Loader.Parse] with no limit on size, for a scenario that was stored with its ranges spelt out.
func (l Loader) Restore(file string, text []byte, overrides ...Override) (*Scenario, error) {
	root, err := document(file, text)
	if err != nil {
		return nil, err
	}
	l.Methods = cmp.Or(l.Methods, method.Standard)
	name := strings.ToValidUTF8(strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)), "\ufffd")
	r := &reader{Scenario: &Scenario{
		Name: name, Loader: l, file: file, source: text, overrides: overrides, methods: l.Methods, settings: settings{},
	}}
	typed := (&setting{file: file, line: root.Line, node: root}).keyed()
	if lastNamed(typed, formatField) != nil {
		if typed, err = r.readRecord(typed); err != nil {
			return nil, err
		}
	}
	for _, override := range overrides {
		typed = append(typed, r.override(override)...)
	}
	r.chooseKeys(typed)
	for _, set := range typed {
		r.assign(set)
	}
	if r.build(); len(r.faults) == 0 {
		return r.Scenario, nil
	}
	slices.SortStableFunc(r.faults, func(a, b *input.Error) int { return cmp.Compare(a.Line, b.Line) })
	var all []error
	for _, fault := range r.faults {
		all = append(all, fault)
	}
	if r.gaveUp() {
		all = append(all, input.At(file, 0, "stopped after %d errors", maxErrors))
	}
	return nil, errors.Join(all...)
}

// settings are filed under the names of their keys.
type settings map[string]*setting

// forClass finds the setting of a key for a class, counted from 0: its own, as in n_2, or else that of both.
func (s settings) forClass(name string, class int) *setting {
	return cmp.Or(s[name+classSuffixes[class]], s[name])
}

// reader builds a scenario. It gathers faults and goes on, so that all are reported together.
type reader struct {
	*Scenario
	faults   []*input.Error
	standIns []string // The methods that a record names, and that this program lacks.
	// steps gives each swept key's place in its list, in the cell that is being resolved.
	steps map[string]int
}

func (s *setting) fault(format string, args ...any) *input.Error {
	cause := fmt.Sprintf(format, args...)
	if s.key != "" {
		cause = s.key + ": " + cause
	}
	return &input.Error{File: s.file, Line: s.line, Cause: cause}
}

// gaveUp reports whether enough faults have been found. Advice on more could take long, in a large file.
func (r *reader) gaveUp() bool { return len(r.faults) == maxErrors }

func (r *reader) fail(at *setting, format string, args ...any) {
	if !r.gaveUp() {
		r.faults = append(r.faults, at.fault(format, args...))
	}
}

func (r *reader) warn(at *setting, format string, args ...any) {
	r.Warnings = append(r.Warnings, at.fault(format, args...).Error())
}

// keyed lists the entries of a mapping, each under its name as it was typed, which is not yet looked up.
func (s *setting) keyed() (typed []*setting) {
	for name, value := range s.entries {
		value.key = input.Plain(name)
		typed = append(typed, value)
	}
	return typed
}

// lastNamed finds the last of the typed settings that spells a name, or returns nil.
func lastNamed(typed []*setting, name string) *setting {
	for _, set := range slices.Backward(typed) {
		if foldPlain(set.key) == foldPlain(name) {
			return set
		}
	}
	return nil
}

// assign files a setting under its key. One from a flag replaces the file's.
func (r *reader) assign(set *setting) {
	key := r.key(&setting{file: set.file, line: set.line}, set.key, r.allKeys())
	if key == nil {
		return
	}
	if earlier := r.settings[key.Name]; earlier != nil && !set.fromFlag() {
		r.fail(set, "is given twice; the first is on line %d", earlier.line)
		return
	}
	// Setting the correlation on the command line replaces the file's sigma_eps, and so on.
	rival := key.rival + strings.TrimPrefix(key.Name, key.stem)
	if set.fromFlag() && key.rival != "" && !r.settings[rival].fromFlag() {
		delete(r.settings, rival)
	}
	r.settings[key.Name] = set
}

// key finds the key of a name, and reports a fault if it is not among those given.
func (r *reader) key(at *setting, name string, among []*Key) *Key {
	if r.gaveUp() {
		return nil
	}
	key := find(name, among)
	if key == nil {
		r.fail(at, "%s", cmp.Or(r.ofOtherKind(name), "unknown key "+input.Quote(name)+"; "+r.keyAdvice(name, among)))
	}
	return key
}

// override gives the setting of a key from the command line, or none if its value is not YAML.
func (r *reader) override(o Override) []*setting {
	set := &setting{file: o.Flag, key: input.Plain(o.Key), node: &yaml.Node{Kind: yaml.ScalarNode, Value: o.Value}}
	if isText := indexFolded([]string{"name", "description"}, o.Key) >= 0; !isText && !isBlank(set.node) {
		var doc yaml.Node
		if err := yaml.Unmarshal(forYAML11([]byte(o.Value)), &doc); err != nil || len(doc.Content) == 0 {
			r.fail(set, "%s is not a value, a [list] or a {from: …, to: …, step: …} range", input.Quote(o.Value))
			return nil
		}
		set.node = doc.Content[0]
	}
	return []*setting{set}
}
