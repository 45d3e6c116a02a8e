import re
from importlib.metadata import version

import pytest

from tests.deploy.manifests import compose_containers, compose_project, copy_with_secrets, kubernetes_containers, render
from tests.deploy.programs import ROOT, Refused, run

DOCKERFILE = (ROOT / "docker/Dockerfile").read_text()


def test_the_dockerfile_passes_hadolint():
    assert run("hadolint", "-", stdin=DOCKERFILE) == ""
    with pytest.raises(Refused, match="Last USER should not be root"):
        run("hadolint", "-", stdin=DOCKERFILE + "USER root\n")


def test_compose_refuses_a_planted_error(tree, tmp_path):
    (tmp_path / "planted.yaml").write_text("services: {web: {helthcheck: {}}}")
    with pytest.raises(Refused, match="helthcheck"):
        compose_project(tree, tmp_path / "planted.yaml")


def test_compose_has_no_default_password(tree, tmp_path):
    with pytest.raises(Refused, match="required variable"):
        run("docker-compose", "-f", "docker/compose.yaml", "config", cwd=tree, env={"HOME": str(tmp_path)})


def test_compose_publishes_on_loopback_only(tree):
    services = compose_project(tree)["services"].values()
    assert {port["host_ip"] for service in services for port in service.get("ports", [])} == {"127.0.0.1"}


def test_no_two_compose_services_build_one_tag(tree):
    built = {name: one for name, one in compose_project(tree)["services"].items() if "build" in one}
    assert len({service.get("image", name) for name, service in built.items()}) == len(built) == 8


def test_the_gpu_image_finds_gkes_driver_and_insists_on_a_gpu(trial):
    stage = DOCKERFILE.partition(" AS cuda\n")[2].partition("\nFROM ")[0]
    assert re.search(r"LD_LIBRARY_PATH=\S*/usr/local/nvidia/lib64", stage)
    assert "GISTLINE_REQUIRE_GPU=true" in stage
    assert kubernetes_containers(trial)["summarizer"].env["GISTLINE_REQUIRE_GPU"] == "true"


def test_images_are_this_versions_targets_and_none_runs_as_root(tree, trial):
    stages = dict(re.findall(r"^FROM \S+ AS (\S+)\n(.*?)(?=^FROM|\Z)", DOCKERFILE, re.MULTILINE | re.DOTALL))
    built = {f"gistline-{name}:{version('gistline')}" for name, text in stages.items() if "USER 10001" in text}
    used = [*kubernetes_containers(trial).values(), *compose_containers(compose_project(tree)).values()]
    assert {container.image for container in used if container.args} == built


def test_compose_and_kubernetes_run_the_same_commands_with_the_same_settings(tree):
    only_in_pods = {"PGDATA", "PGSSLROOTCERT"}  # Compose always brings its own Postgres

    def outline(containers):
        return {name: (one.image, one.args, one.env.keys() - only_in_pods) for name, one in containers.items()}

    assert outline(compose_containers(compose_project(tree))) == outline(kubernetes_containers(render(tree, "trial")))


def test_secrets_are_private_ignored_unique_and_never_replaced(tree):
    folder = tree / "docker/secrets"
    before = (folder / "env").read_text()
    run(ROOT / "scripts/make-secrets", folder)
    assert (folder / "env").read_text() == before
    assert folder.stat().st_mode & 0o077 == 0
    assert set(before.split()).isdisjoint((tree / "k8s/overlays/trial/secrets/env").read_text().split())
    run("git", "init", cwd=tree)
    assert "secrets" not in run("git", "status", "--porcelain", "--untracked-files=all", cwd=tree)


def test_a_language_models_settings_reach_the_miner_alone(tmp_path):
    tree = copy_with_secrets(tmp_path)
    given = {"LLM_URL": "https://llm.example/v1", "LLM_MODEL": "small", "LLM_KEY": "k3y", "LLM_CALLS_PER_MINUTE": "7"}
    for path in (tree / "docker/secrets/env", tree / "k8s/overlays/trial/secrets/env"):
        path.write_text(path.read_text() + "".join(f"{name}={value}\n" for name, value in given.items()))
    for containers in (
        compose_containers(compose_project(tree)),
        kubernetes_containers(render(tree, "trial", ["llm"])),
    ):
        assert {name: containers["miner"].env[f"GISTLINE_{name}"] for name in given} == given
        assert [name for name, one in containers.items() if "k3y" in one.env.values()] == ["miner"]
