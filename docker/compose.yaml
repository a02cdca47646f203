# A server behind Caddy, which gets its certificate, and Prometheus. From the repository's root:
#   DOMAIN=play.example.com docker compose -f docker/compose.yaml up -d --build
# Only Caddy's ports face the world. More TRUETICK_ variables go under `environment`.
name: truetick

services:
  truetick:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    environment:
      # The second name is the one that Prometheus uses.
      TRUETICK_HOST: ${DOMAIN:-localhost} truetick
      TRUETICK_PROXY: &caddy_address 172.29.77.2
    ports:
      - 127.0.0.1:7777:7777 # for the admin
    volumes:
      - data:/data
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 30s
    restart: unless-stopped

  caddy:
    image: caddy:2
    environment:
      DOMAIN: ${DOMAIN:-localhost}
      # Addresses or networks, with spaces between, from which Caddy passes the admin token on. No client has this one.
      ADMIN_FROM: ${ADMIN_FROM:-0.0.0.0/32}
    ports:
      - 80:80
      - 443:443
    networks:
      default:
        ipv4_address: *caddy_address
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped

  prometheus:
    image: prom/prometheus:v3.5.0
    ports:
      - 127.0.0.1:9090:9090
    volumes:
      - ./prometheus.yaml:/etc/prometheus/prometheus.yml:ro
      - metrics:/prometheus
    restart: unless-stopped

networks:
  default:
    ipam:
      config:
        # The others get addresses from the upper half, so none takes Caddy's.
        - subnet: 172.29.77.0/24
          ip_range: 172.29.77.128/25

volumes:
  data:
  certificates:
  metrics:
