package main

import (
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/spf13/cobra"
)

func (a *app) serveCommand() *cobra.Command {
	var address string
	var own []string
	cmd := &cobra.Command{
		Use:   "serve [--addr HOST:PORT] [--model MODEL]...",
		Short: "Serve the site on this machine",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			files, err := assembleSite(own)
			if err != nil {
				return err
			}
			listener, err := new(net.ListenConfig).Listen(cmd.Context(), "tcp", address)
			if err != nil {
				return fmt.Errorf("%w; choose another address with --addr, such as 127.0.0.1:8081", err)
			}
			url := "http://" + listener.Addr().String() + "/"
			if err := a.conclude(cmd, map[string]any{"url": url}, "Ductus is at %s (Ctrl-C stops it)", url); err != nil {
				return err
			}
			server := http.Server{Handler: files.Handler(), ReadHeaderTimeout: 10 * time.Second}
			return server.Serve(listener)
		},
	}
	cmd.Flags().StringVar(&address, "addr", "127.0.0.1:8080", "the `address` to listen on")
	addSiteModelFlag(cmd, &own)
	return cmd
}
