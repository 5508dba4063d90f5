package config

import (
	"errors"
	"fmt"
	"net/url"
)

// Transcribe is the endpoint that turns voice notes into text. Without a URL no audio is sent anywhere.
type Transcribe struct {
	URL      string `env:"TRANSCRIBE_URL"`
	Model    string `env:"TRANSCRIBE_MODEL" envDefault:"whisper-1"`
	Key      string `env:"TRANSCRIBE_KEY"`
	Language string `env:"TRANSCRIBE_LANGUAGE"`
	Timeout  Millis `env:"TRANSCRIBE_TIMEOUT_MS" envDefault:"300000"`
}

func (t Transcribe) validate() error {
	return errors.Join(t.validURL(), between("TRANSCRIBE_TIMEOUT_MS", t.Timeout, 1, 60*minute))
}

// validURL does not quote the value back, because it may hold a password.
func (t Transcribe) validURL() error {
	address, err := url.Parse(t.URL)
	switch {
	case t.URL == "":
		return nil
	case err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https":
		return fmt.Errorf("%sTRANSCRIBE_URL: not an address such as http://127.0.0.1:8080/v1", Prefix)
	case address.User != nil: // setup copies the address into clients' files, which people share.
		return fmt.Errorf("%[1]sTRANSCRIBE_URL: it must hold no user or password; use %[1]sTRANSCRIBE_KEY", Prefix)
	}
	return nil
}
