version: 2
project_name: whatsapp-mcp

builds:
  - main: ./cmd/whatsapp-mcp
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [LICENSE, README.md, .env.example, docs, js]

nfpms:
  - formats: [deb, rpm, archlinux]
    file_name_template: "{{ .ConventionalFileName }}"
    description: Use your own WhatsApp window from an AI agent or the terminal
    maintainer: The whatsapp-mcp authors
    license: MIT
    section: net
    # Neither is required: the desktop app or Chrome serves too, and backups are optional.
    suggests: [chromium, rclone]
    contents:
      - src: LICENSE
        dst: /usr/share/doc/whatsapp-mcp/copyright
      - src: README.md
        dst: /usr/share/doc/whatsapp-mcp/README.md
      - src: docs
        dst: /usr/share/doc/whatsapp-mcp/docs
        type: tree
      - src: .env.example
        dst: /usr/share/doc/whatsapp-mcp/.env.example
      # To copy and edit when WhatsApp changes its markup.
      - src: js
        dst: /usr/share/whatsapp-mcp/js
        type: tree

checksum:
  name_template: checksums.txt

changelog:
  disable: true
