import pytest

from tests.deploy.api_server import api_server
from tests.deploy.manifests import (
    COMPONENTS,
    OVERLAYS,
    addresses,
    kubernetes_containers,
    of_kind,
    render,
    secrets,
    selects,
    workloads,
)
from tests.deploy.programs import Refused, run

CHOICES = [[], *([name] for name in COMPONENTS), COMPONENTS]


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with api_server(tmp_path_factory.mktemp("cluster")) as started:
        yield started


def pod(objects, name):
    return workloads(objects)[name]["spec"]["template"]["spec"]


def container(objects, name):
    return pod(objects, name)["containers"][0]


@pytest.mark.parametrize("components", CHOICES, ids=lambda names: "+".join(names) or "alone")
@pytest.mark.parametrize("overlay", OVERLAYS)
def test_the_api_server_accepts(cluster, tree, overlay, components):
    cluster.apply(render(tree, overlay, components))


PLANTED = {
    "field not declared": lambda objects: container(objects, "web").update(livenesProbe={}),
    "does not match template": lambda objects: workloads(objects)["web"]["spec"]["selector"]["matchLabels"].update(
        a="b"
    ),
    "Not found": lambda objects: pod(objects, "miner")["volumes"].pop(),
    "less than or equal to memory limit": lambda objects: container(objects, "web")["resources"]["limits"].update(
        memory="1Mi"
    ),
    "serviceaccount": lambda objects: pod(objects, "migrate").update(serviceAccountName="missing"),
}


@pytest.mark.parametrize("complaint", PLANTED)
def test_a_planted_error_is_refused(cluster, tree, complaint):
    objects = render(tree, "production")
    PLANTED[complaint](objects)
    with pytest.raises(Refused, match=complaint):
        cluster.apply(objects)


BREACHES = {
    "runAsUser=0": lambda spec: spec["securityContext"].update(runAsUser=0),
    "seccompProfile": lambda spec: spec["securityContext"].pop("seccompProfile"),
    "unrestricted capabilities": lambda spec: spec["containers"][0]["securityContext"].pop("capabilities"),
}


@pytest.mark.parametrize("complaint", BREACHES)
def test_the_restricted_level_is_enforced(cluster, trial, complaint):
    cluster.prepare(trial)
    BREACHES[complaint](pod(trial, "extractor"))
    with pytest.raises(Refused, match=f'forbidden: violates PodSecurity "restricted.*{complaint}'):
        cluster.admit(trial)


def test_production_holds_no_secret_and_runs_what_the_trial_runs(tree):
    production, trial = render(tree, "production"), render(tree, "trial")
    assert not of_kind(production, "Secret")
    for name in workloads(production):
        assert container(production, name).pop("image").endswith("/" + container(trial, name).pop("image"))
        assert pod(production, name) == pod(trial, name)


@pytest.mark.parametrize("overlay", OVERLAYS)
def test_nothing_is_exposed_outside_the_cluster(tree, overlay):
    objects = render(tree, overlay, COMPONENTS)
    assert not of_kind(objects, "Ingress", "HTTPRoute", "GRPCRoute")
    assert {service["spec"].get("type", "ClusterIP") for service in of_kind(objects, "Service").values()} == {
        "ClusterIP"
    }


def test_every_service_has_probes_limits_and_one_disruption_budget(trial):
    budgets = [budget["spec"]["selector"] for budget in of_kind(trial, "PodDisruptionBudget").values()]
    for name, deployment in of_kind(trial, "Deployment").items():
        found = container(trial, name)
        assert {"startupProbe", "readinessProbe", "livenessProbe"} <= found.keys()
        assert all({"cpu", "memory"} <= found["resources"][bound].keys() for bound in ("requests", "limits"))
        assert sum(selects(budget, deployment["spec"]["template"]["metadata"]["labels"]) for budget in budgets) == 1


def test_each_container_holds_only_its_own_secrets(trial):
    containers, stored = kubernetes_containers(trial), secrets(trial)

    def holders(secret):
        return {name for name, one in containers.items() if secret in [*one.env.values(), *one.files.values()]}

    assert holders(stored["gistline"]["OWNER_DATABASE_URL"]) == {"migrate"}
    assert holders(stored["gistline"]["EDITOR_DATABASE_URL"]) == {"web"}
    assert holders(stored["gistline"]["SUMMARIZER_TOKEN"]) == {"miner", "summarizer"}
    assert holders(stored["summarizer-tls"]["tls.key"]) == {"summarizer"}
    assert not addresses(containers["summarizer"])


def test_the_miners_certificate_names_the_host_that_it_calls(trial):
    miner = kubernetes_containers(trial)["miner"]
    host = miner.env["GISTLINE_SUMMARIZER_ADDRESS"].partition(":")[0]
    verdict = run("openssl", "x509", "-noout", "-checkhost", host, stdin=miner.files[miner.env["GISTLINE_TLS_CA"]])
    assert "does match" in verdict


def test_keda_alone_sets_the_number_of_what_it_scales(tree):
    objects = render(tree, "production", ["keda"])
    targets = [scaled["spec"]["scaleTargetRef"]["name"] for scaled in of_kind(objects, "ScaledObject").values()]
    assert targets and all("replicas" not in workloads(objects)[name]["spec"] for name in targets)
