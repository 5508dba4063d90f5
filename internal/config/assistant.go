package config

import (
	"encoding/json"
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
	// ModelContext is nil when not set. Use ContextTokens.
	ModelContext *int          `env:"MODEL_CONTEXT_TOKENS"`
	ModelExtra   RequestFields `env:"MODEL_EXTRA"`
	// AnswerLanguage is used when the question's language cannot be told.
	AnswerLanguage string `env:"ANSWER_LANGUAGE" envDefault:"en"`
}

// ContextTokens is how much the model can read at once. A local endpoint may be
// Ollama, which gives 4,096 tokens unless told otherwise, and drops the rest silently.
func (a Assistant) ContextTokens() int {
	switch address, err := url.Parse(a.ModelURL); {
	case a.ModelContext != nil:
		return *a.ModelContext
	case err == nil && address.Scheme == "https" && address.Port() == "":
		return 8192
	}
	return 4096
}

// RequestFields is written as a JSON object.
type RequestFields map[string]json.RawMessage

// UnmarshalText implements encoding.TextUnmarshaler. Its errors quote no value, which may be a secret.
func (f *RequestFields) UnmarshalText(text []byte) error {
	if json.Unmarshal(text, (*map[string]json.RawMessage)(f)) != nil {
		return errors.New(`not a JSON object, such as {"reasoning_effort":"low"}`)
	}
	for _, name := range []string{"model", "messages", "tools", "stream"} {
		if (*f)[name] != nil {
			return fmt.Errorf("the field %s is the assistant's own", name)
		}
	}
	return nil
}

func (a Assistant) validate() error {
	var language error
	if a.AnswerLanguage != "en" && a.AnswerLanguage != "es" {
		language = fmt.Errorf("%sANSWER_LANGUAGE: %q is neither en nor es", Prefix, a.AnswerLanguage)
	}
	return errors.Join(
		a.validEndpoint(),
		between("MODEL_TIMEOUT_MS", a.ModelTimeout, 1, 60*minute),
		between("MODEL_CONTEXT_TOKENS", a.ContextTokens(), 4096, 10_000_000),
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
