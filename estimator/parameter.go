package estimator

import (
	"context"
	"math"
	"strconv"
	"strings"
)

type parametersKey struct{}

// Parameter is the value of one of the scenario's parameters in the cell that a method is working on.
// It is NaN if the scenario has no parameter of that name, or if its value is a word.
func Parameter(ctx context.Context, name string) float64 {
	value, err := strconv.ParseFloat(ParameterText(ctx, name), 64)
	if err != nil {
		return math.NaN()
	}
	return value
}

// ParameterText is [Parameter] for a value that may be a word. It is empty if there is no such parameter.
func ParameterText(ctx context.Context, name string) string {
	settings, _ := ctx.Value(parametersKey{}).([]string)
	for _, setting := range settings {
		if key, value, _ := strings.Cut(setting, "="); key == name {
			return value
		}
	}
	return ""
}

// WithParameters returns a context whose parameters are the settings, each written as in "k=3".
// A run does this for itself. Use it to call your method on your own data.
func WithParameters(ctx context.Context, settings ...string) context.Context {
	return context.WithValue(ctx, parametersKey{}, settings)
}
