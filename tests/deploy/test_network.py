"""Works out what the network policies allow, since no network plugin is here to enforce them."""

from ipaddress import ip_address, ip_network

import pytest

from tests.deploy.manifests import addresses, kubernetes_containers, of_kind, render, selects, workloads


def allows(objects, name, direction, port, *, pod=None, namespace=None, address=None):
    """Whether the workload may exchange traffic with a pod or another namespace, both by labels, or with an address."""
    side = {"ingress": "from", "egress": "to"}[direction]
    policies = [
        policy["spec"]
        for policy in of_kind(objects, "NetworkPolicy").values()
        if selects(policy["spec"]["podSelector"], labels(objects, name))
        and direction.title() in policy["spec"]["policyTypes"]
    ]

    def matches(peer):
        ((kind, selector),) = peer.items()
        if kind == "ipBlock":
            blocks = [selector["cidr"], *selector.get("except", [])]
            return address and [block for block in blocks if ip_address(address) in ip_network(block)] == blocks[:1]
        given = {"podSelector": pod, "namespaceSelector": namespace}[kind]
        return given is not None and selects(selector, given)

    return not policies or any(
        port in [one["port"] for one in rule["ports"]] and (side not in rule or any(map(matches, rule[side])))
        for policy in policies
        for rule in policy.get(direction, [])
    )


def labels(objects, name):
    return workloads(objects)[name]["spec"]["template"]["metadata"]["labels"]


def test_pods_reach_what_their_settings_name_and_nothing_else(trial):
    containers = kubernetes_containers(trial)
    needed = {
        (client, server, containers[server].routes[address])
        for client in containers
        for address in addresses(containers[client])
        for server in containers
        if address in containers[server].routes
    }
    allowed = {
        (client, server, port)
        for client in containers
        for server in containers
        for port in {9464, *containers[server].routes.values()}
        if allows(trial, client, "egress", port, pod=labels(trial, server))
        and allows(trial, server, "ingress", port, pod=labels(trial, client))
    }
    assert ("miner", "summarizer", 50051) in needed
    assert allowed == needed


@pytest.mark.parametrize(
    ("label", "name", "port"),
    [
        ("gistline/crawlers", "ingest", 50051),
        ("gistline/crawlers", "rabbitmq", 5672),
        ("gistline/readers", "web", 8740),
        ("gistline/readers", "postgres", 5432),
        ("gistline/monitoring", "summarizer", 9464),
    ],
)
def test_another_namespace_needs_its_label(trial, label, name, port):
    assert allows(trial, name, "ingress", port, namespace={label: "true"})
    assert not allows(trial, name, "ingress", port, namespace={})


def test_production_lets_out_only_the_clients_of_postgres_and_rabbitmq(tree):
    objects = render(tree, "production")

    def clients(port):
        return {name for name in workloads(objects) if allows(objects, name, "egress", port)}

    assert clients(5432) == workloads(objects).keys() - {"summarizer"}
    assert clients(5671) == clients(5672) == {"ingest", "feeds", "clusterer", "extractor", "miner"}
    assert not clients(443)


@pytest.mark.parametrize("overlay", ["trial", "production"])
def test_only_the_poller_reaches_the_web_and_only_its_public_part(tree, overlay):
    objects = render(tree, overlay)

    def clients(address, port):
        return {name for name in workloads(objects) if allows(objects, name, "egress", port, address=address)}

    assert clients("203.0.113.7", 80) == clients("203.0.113.7", 443) == clients("2001:db8::7", 443) == {"feeds"}
    for address in ("10.1.2.3", "100.64.1.2", "169.254.7.7", "172.20.1.2", "192.168.1.2", "fd00::7"):
        assert not clients(address, 80) and not clients(address, 443)


def test_the_llm_component_lets_only_the_miner_out(tree):
    objects = render(tree, "production", ["llm"])
    assert {name for name in workloads(objects) if allows(objects, name, "egress", 443)} == {"miner"}
