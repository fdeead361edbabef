version: "2"

run:
  build-tags: [desktop, production, webkit2_41]

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - forbidigo
    - gocheckcompilerdirectives
    - gocritic
    - intrange
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    misspell:
      locale: UK
      # Names that protocols, CSS and the standard library fix.
      ignore-rules: [authorization, behavior, canceled, catalog, center, color, dialog, dialogs, fulfillment, initialize, serialization, unauthorized]
    forbidigo:
      forbid:
        - { pattern: '\.PressForTest$', msg: "only --press stands in for the person, where no model or MCP client can reach it" }
    nolintlint:
      require-explanation: true
      require-specific: true
    # The directions in which imports run. Tests may cross them, but not the rules on libraries.
    depguard:
      rules:
        chromedp:
          files: ["$all", "!${config-path}/browser/**"]
          deny:
            - { pkg: github.com/chromedp, desc: only browser speaks to Chromium }
        sql:
          files: ["$all", "!${config-path}/storage/**"]
          deny:
            - { pkg: database/sql, desc: only storage holds SQL }
            - { pkg: modernc.org/sqlite, desc: only storage holds SQL }
            - { pkg: github.com/pressly/goose, desc: only storage holds SQL }
        openai:
          files: ["$all", "!${config-path}/agent/model/**"]
          deny:
            - { pkg: github.com/sashabaranov/go-openai, desc: only agent/model speaks to model servers }
        wails:
          files: ["$all", "!${config-path}/app/desktop/**"]
          deny:
            - { pkg: github.com/wailsapp/wails, desc: only app/desktop knows the window }
        browser:
          list-mode: lax
          files: ["${config-path}/browser/**", "!$test"]
          allow: [chaperone/browser]
          deny: &ours
            - { pkg: chaperone/, desc: "imports run one way: app → agent → gate → journal → storage, and gate → browser" }
        storage:
          list-mode: lax
          files: ["${config-path}/storage/**", "!$test"]
          allow: [chaperone/storage, chaperone/agent/core]
          deny: *ours
        leaves:
          list-mode: lax
          files: ["${config-path}/agent/core/**", "${config-path}/agent/schema/**", "${config-path}/agent/toolresult/**", "!$test"]
          allow:
            - chaperone/agent/core
          deny: *ours
        vault:
          list-mode: lax
          files: ["${config-path}/agent/vault/**", "!$test"]
          allow:
            - chaperone/agent/core
            - chaperone/agent/schema
            - chaperone/agent/toolresult
            - chaperone/agent/site
            - chaperone/agent/vault
          deny: *ours
        model:
          list-mode: lax
          files: ["${config-path}/agent/model/**", "!$test"]
          allow:
            - chaperone/agent/core
            - chaperone/agent/schema
            - chaperone/agent/toolresult
            - chaperone/agent/site
            - chaperone/agent/model
          deny: *ours
        order:
          list-mode: lax
          files: ["${config-path}/agent/order/**", "!$test"]
          allow:
            - chaperone/agent/core
            - chaperone/agent/schema
            - chaperone/agent/toolresult
            - chaperone/agent/site
            - chaperone/agent/order
          deny: *ours
        policy:
          list-mode: lax
          files: ["${config-path}/agent/policy/**", "!$test"]
          allow:
            - chaperone/agent/core
            - chaperone/agent/schema
            - chaperone/agent/toolresult
            - chaperone/agent/site
            - chaperone/agent/policy
            - chaperone/agent/journal # for the words of its events
          deny: *ours
        journal:
          list-mode: lax
          files: ["${config-path}/agent/journal/**", "!$test"]
          allow:
            - chaperone/agent/core
            - chaperone/agent/schema
            - chaperone/agent/toolresult
            - chaperone/agent/site
            - chaperone/agent/journal
            - chaperone/agent/order
            - chaperone/agent/vault
            - chaperone/storage
          deny: *ours
        shop:
          list-mode: lax
          files: ["${config-path}/agent/shop/**", "!$test"]
          allow:
            - chaperone/agent/core
            - chaperone/agent/schema
            - chaperone/agent/toolresult
            - chaperone/agent/site
            - chaperone/agent/order
            - chaperone/agent/policy/classify
            - chaperone/agent/shop
            - chaperone/browser
          deny: *ours
        gate:
          list-mode: lax
          files: ["${config-path}/agent/gate/**", "${config-path}/agent/pages/**", "!$test"]
          allow:
            - chaperone/agent/core
            - chaperone/agent/schema
            - chaperone/agent/toolresult
            - chaperone/agent/site
            - chaperone/agent/gate
            - chaperone/agent/journal
            - chaperone/agent/order
            - chaperone/agent/pages
            - chaperone/agent/policy
            - chaperone/agent/shop
            - chaperone/agent/vault
            - chaperone/browser
            - chaperone/storage
          deny: *ours
        agent:
          files: ["${config-path}/agent/**", "!$test"]
          deny:
            - { pkg: chaperone/app, desc: nothing below app imports it }
        demo:
          list-mode: lax
          files: ["${config-path}/app/demo/**", "!$test"]
          allow: [chaperone/app/demo]
          deny:
            - { pkg: chaperone/, desc: the practice shop is a site like any other }
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]

formatters:
  enable: [gofmt]
  exclusions:
    paths: [node_modules]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
