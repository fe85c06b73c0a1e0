# Copy this file to ~/.rowbot/workflows/ and add a workspace, such as "workspace: ~/code/shop".
description: Sums up yesterday's commits, and sends the report once you approve it.
approvals: ask
profile: read-only
schedule: "0 9 * * mon-fri"
timezone: Europe/Berlin

steps:
  - id: report
    prompt: |
      Sum up the commits of the last working day as a short Markdown report.
      If there are none, answer only NOTHING.
    timeout: 10m

  - condition: report is not nothing

  - id: risks
    delegate: Check {{report}} against the code, and list what looks risky in three lines at most.

  - approval: |
      Send today's report?
      {{report}}
    timeout: 8h

  - notify: |
      {{report}}

      ## Risks
      {{risks}}
    as-file: report.md
