global:
  scrape_interval: 15s

scrape_configs:
  - job_name: truetick
    static_configs:
      - targets: ["truetick:7777"]
