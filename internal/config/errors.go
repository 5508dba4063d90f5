package config

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/caarlos0/env/v11"
)

// nameVariables parses each variable by itself to find the bad ones, because the
// library's errors name Go fields.
func nameVariables(variables map[string]string) (all error) {
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		err := env.ParseWithOptions(&Config{}, env.Options{Prefix: Prefix, Environment: map[string]string{name: variables[name]}})
		if parse, ok := errors.AsType[env.ParseError](err); ok {
			all = errors.Join(all, fmt.Errorf("%s: %w", name, describeParseError(parse.Err)))
		}
	}
	return all
}

func describeParseError(err error) error {
	bad, ok := errors.AsType[*strconv.NumError](err)
	switch {
	case !ok:
		return err
	case bad.Func == "ParseBool":
		return fmt.Errorf("%q is neither true nor false", bad.Num)
	case errors.Is(err, strconv.ErrRange):
		return fmt.Errorf("%s is too large", bad.Num)
	}
	return fmt.Errorf("%q is not a whole number in digits", bad.Num)
}

func between[N ~int | ~int64](variable string, value, least, most N) error {
	if value < least || value > most {
		return fmt.Errorf("%s%s: %d is not between %d and %d", Prefix, variable, value, least, most)
	}
	return nil
}
