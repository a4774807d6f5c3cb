package deskgym

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"os"
	"strconv"
	"time"
)

// Options say how to reach a stack. Only Address is required.
type Options struct {
	Address string
	Token   string
	TLS     *tls.Config   // Without it, all travels as plain text.
	Timeout time.Duration // For a call with all its retries. 0 means a minute.
	OnRetry func(error)
}

// OptionsFromEnv reads DESKGYM_ADDRESS, _TOKEN, _TIMEOUT, _TLS, _CA, _CERT and _KEY.
func OptionsFromEnv() (Options, error) {
	timeout := cmp.Or(os.Getenv("DESKGYM_TIMEOUT"), "60")
	seconds, err := strconv.ParseFloat(timeout, 64)
	if err != nil || !(seconds > 0) {
		return Options{}, fmt.Errorf("DESKGYM_TIMEOUT is %q: give a number of seconds", timeout)
	}
	options := Options{
		Address: cmp.Or(os.Getenv("DESKGYM_ADDRESS"), "127.0.0.1:50051"),
		Token:   os.Getenv("DESKGYM_TOKEN"),
		Timeout: time.Duration(seconds * float64(time.Second)),
	}
	wanted := cmp.Or(os.Getenv("DESKGYM_TLS"), "0")
	useTLS, err := strconv.ParseBool(wanted)
	if err != nil {
		return Options{}, fmt.Errorf("DESKGYM_TLS is %q: use 1 or 0", wanted)
	}
	ca, cert, key := os.Getenv("DESKGYM_CA"), os.Getenv("DESKGYM_CERT"), os.Getenv("DESKGYM_KEY")
	if useTLS || ca+cert+key != "" {
		options.TLS, err = readTLS(ca, cert, key)
	}
	return options, err
}

func readTLS(ca, cert, key string) (*tls.Config, error) {
	config := &tls.Config{}
	if ca != "" {
		pem, err := os.ReadFile(ca)
		if err != nil {
			return nil, err
		}
		config.RootCAs = x509.NewCertPool()
		if !config.RootCAs.AppendCertsFromPEM(pem) {
			return nil, fmt.Errorf("%s holds no PEM certificate", ca)
		}
	}
	if cert+key != "" {
		pair, err := tls.LoadX509KeyPair(cert, key)
		if err != nil {
			return nil, fmt.Errorf("can't use DESKGYM_CERT and DESKGYM_KEY: %w", err)
		}
		config.Certificates = []tls.Certificate{pair}
	}
	return config, nil
}
