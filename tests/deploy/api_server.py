"""A real Kubernetes API server on loopback. It has no node, so it judges objects and runs none."""

import secrets
from contextlib import contextmanager

import yaml

from tests.deploy.manifests import of_kind, workloads
from tests.deploy.programs import run, running
from tests.rabbitmq import free_port

# Their operators are not here, so these kinds get definitions that accept any fields.
_CUSTOM_KINDS = {
    "keda.sh/v1alpha1": ["ScaledObject", "TriggerAuthentication"],
    "monitoring.coreos.com/v1": ["PodMonitor", "PrometheusRule"],
}


class Cluster:
    def __init__(self, folder, port, token):
        self._folder = folder
        server = {"server": f"https://127.0.0.1:{port}", "certificate-authority": str(folder / "apiserver.crt")}
        config = {
            "clusters": [{"name": "local", "cluster": server}],
            "users": [{"name": "local", "user": {"token": token}}],
            "contexts": [{"name": "local", "context": {"cluster": "local", "user": "local"}}],
            "current-context": "local",
        }
        (folder / "kubeconfig").write_text(yaml.safe_dump(config))

    def kubectl(self, *arguments, objects=()):
        command = ["kubectl", "--kubeconfig", self._folder / "kubeconfig", "--warnings-as-errors", *arguments]
        return run(*command, stdin=yaml.safe_dump_all(objects), env={"HOME": str(self._folder)})

    def apply(self, objects):
        """Applies the objects, has a pod of each workload admitted, and clears the namespace again."""
        contents = [one for one in objects if one["kind"] != "Namespace"]
        try:
            self.kubectl("apply", "--server-side", "--validate=strict", "-f", "-", objects=objects)
            self.admit(objects)
        finally:
            self.kubectl("delete", "--ignore-not-found", "--wait=false", "-f", "-", objects=contents)

    def admit(self, objects):
        """Pod Security is enforced on pods alone, which no controller is here to make."""
        pods = [_pod(workload) for workload in workloads(objects).values()]
        self.kubectl("create", "--dry-run=server", "-f", "-", objects=pods)

    def prepare(self, objects):
        """Applies only what a pod needs to be admitted."""
        needed = [one for kind in ("Namespace", "ServiceAccount") for one in of_kind(objects, kind).values()]
        self.kubectl("apply", "--server-side", "-f", "-", objects=needed)


@contextmanager
def api_server(folder):
    port, token = free_port(), secrets.token_hex()
    clients, peers = (f"http://127.0.0.1:{free_port()}" for _ in range(2))
    (folder / "tokens").write_text(f"{token},admin,admin,system:masters\n")
    run("openssl", "genrsa", "-out", folder / "accounts.key", "2048")
    etcd = [
        "etcd",
        f"--data-dir={folder}/etcd",
        f"--listen-client-urls={clients}",
        f"--advertise-client-urls={clients}",
        f"--listen-peer-urls={peers}",
    ]
    server = [
        "kube-apiserver",
        f"--etcd-servers={clients}",
        "--bind-address=127.0.0.1",
        "--advertise-address=127.0.0.1",
        "--endpoint-reconciler-type=none",
        f"--secure-port={port}",
        f"--cert-dir={folder}",
        f"--token-auth-file={folder}/tokens",
        "--authorization-mode=RBAC",
        "--service-cluster-ip-range=10.96.0.0/16",
        "--service-account-issuer=https://kubernetes.default.svc",
        f"--service-account-key-file={folder}/accounts.key",
        f"--service-account-signing-key-file={folder}/accounts.key",
    ]
    with running(folder / "etcd.log", *etcd), running(folder / "server.log", *server) as process:
        cluster = Cluster(folder, port, token)
        process.until(lambda: cluster.kubectl("get", "--raw", "/readyz"))
        definitions = [_definition(api, kind) for api, kinds in _CUSTOM_KINDS.items() for kind in kinds]
        cluster.kubectl("create", "-f", "-", objects=definitions)
        process.until(lambda: cluster.kubectl("wait", "--for=condition=Established", "crd", "--all"))
        yield cluster


def _definition(api, kind):
    group, version = api.split("/")
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{kind.lower()}s.{group}"},
        "spec": {
            "group": group,
            "scope": "Namespaced",
            "names": {"kind": kind, "plural": f"{kind.lower()}s"},
            "versions": [{"name": version, "served": True, "storage": True, "schema": schema}],
        },
    }


def _pod(workload):
    template = workload["spec"]["template"]
    claims = [claim["metadata"]["name"] for claim in workload["spec"].get("volumeClaimTemplates", [])]
    volumes = [{"name": name, "persistentVolumeClaim": {"claimName": name}} for name in claims]
    return {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": template["metadata"] | {key: workload["metadata"][key] for key in ("name", "namespace")},
        "spec": template["spec"] | {"volumes": template["spec"]["volumes"] + volumes},
    }
