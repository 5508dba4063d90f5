package config

import (
	"errors"
	"fmt"
	"net/url"
)

// Assistant is the model that answers questions about the archive. Without a
// URL, questions are answered by rules alone.
type Assistant struct {
	ModelURL     string `env:"MODEL_URL"`
	Model        string `env:"MODEL"`
	ModelKey     string `env:"MODEL_KEY"`
	ModelTimeout Millis `env:"MODEL_TIMEOUT_MS" envDefault:"30000"`
	ModelContext int    `env:"MODEL_CONTEXT_TOKENS" envDefault:"8192"`
	// AnswerLanguage is used when the question's language cannot be told.
	AnswerLanguage string `env:"ANSWER_LANGUAGE" envDefault:"en"`
}

func (a Assistant) validate() error {
	var language error
	if a.AnswerLanguage != "en" && a.AnswerLanguage != "es" {
		language = fmt.Errorf("%sANSWER_LANGUAGE: %q is neither en nor es", Prefix, a.AnswerLanguage)
	}
	return errors.Join(
		a.validEndpoint(),
		between("MODEL_TIMEOUT_MS", a.ModelTimeout, 1, 60*minute),
		between("MODEL_CONTEXT_TOKENS", a.ModelContext, 4096, 10_000_000),
		language,
	)
}

func (a Assistant) validEndpoint() error {
	if (a.ModelURL == "") != (a.Model == "") {
		return fmt.Errorf("%[1]sMODEL_URL and %[1]sMODEL: set both to use a model, or neither", Prefix)
	}
	if a.ModelURL == "" {
		return nil
	}
	// The value is not quoted back: it may hold a password.
	if address, err := url.Parse(a.ModelURL); err != nil || address.Host == "" || (address.Scheme != "http" && address.Scheme != "https") {
		return fmt.Errorf("%sMODEL_URL: not an address such as http://127.0.0.1:11434/v1", Prefix)
	}
	return nil
}
