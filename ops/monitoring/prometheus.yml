# Scrapes a shard and its gateway on this host. The alerts know these two jobs by name.

global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: hulldown
    static_configs:
      - targets: ["127.0.0.1:9440"]
  - job_name: hulldown-sshd
    static_configs:
      - targets: ["127.0.0.1:9441"]
