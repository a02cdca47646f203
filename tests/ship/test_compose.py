"""docker/compose.yaml, as far as it can be checked without an engine."""
import json

import yaml
from shipping import SOURCE, run
from support.server import ServerTest

DOCKER = SOURCE / "docker"


class Compose(ServerTest):
    def setUp(self):
        super().setUp()
        config = run("docker-compose", "-f", DOCKER / "compose.yaml", "config", "--format=json",
                     env={"DOMAIN": "play.example.com", "HOME": self.folder})
        self.services = json.loads(config)["services"]

    def test_only_caddy_faces_the_world(self):
        self.assertEqual({(name, port["target"]) for name, service in self.services.items()
                          for port in service["ports"] if port.get("host_ip") != "127.0.0.1"},
                         {("caddy", 80), ("caddy", 443)})

    def test_the_files_that_it_mounts_are_there(self):
        volumes = [volume for service in self.services.values() for volume in service["volumes"]]
        self.assertEqual({volume["source"] for volume in volumes if volume["type"] == "bind"},
                         {str(DOCKER / "Caddyfile"), str(DOCKER / "prometheus.yaml")})
        run("promtool", "check", "config", DOCKER / "prometheus.yaml")

    def test_with_its_variables_the_server_answers_caddy_and_prometheus(self):
        variables, caddy = self.services["truetick"]["environment"], self.services["caddy"]
        self.assertEqual(variables["TRUETICK_PROXY"], caddy["networks"]["default"]["ipv4_address"])
        self.serve("skirmish", environment=variables)
        job, = yaml.safe_load((DOCKER / "prometheus.yaml").read_text())["scrape_configs"]
        self.server.get("/metrics", headers={"Host": job["static_configs"][0]["targets"][0]})
        self.server.get("/", headers={"Host": caddy["environment"]["DOMAIN"]})
