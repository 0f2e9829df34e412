"""The build's first step in a virtual environment. tests/install/pip.sh takes all the others."""

import importlib.util
import os
import subprocess
import tempfile
import unittest
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class PipBackend(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        venv.create(self.folder, symlinks=True)

    def backend(self, code, before=""):
        return subprocess.run(
            [self.folder / "bin/python", "-B", "-c", f"{before}\nimport pip_backend\n{code}"],
            cwd=ROOT,
            env={"PATH": os.environ["PATH"], "PYTHONPATH": str(ROOT / "cmake")},
            capture_output=True,
            text=True,
        )

    @unittest.skipUnless(importlib.util.find_spec("scikit_build_core"), "needs scikit-build-core")
    def test_uses_the_tools_of_the_python_beneath(self):
        done = self.backend(
            f"print(pip_backend.prepare_metadata_for_build_editable('{self.folder}'))"
        )
        self.assertRegex(done.stdout, r"orbital-[\d.]+dist-info", done.stderr)

    def test_links_the_pytorch_of_the_environment(self):
        torch = next(self.folder.glob("lib/python*/site-packages")) / "torch"
        torch.mkdir()
        (torch / "__init__.py").touch()
        done = self.backend("import os; print(os.environ['CMAKE_PREFIX_PATH'])")
        self.assertEqual(done.stdout.split(os.pathsep)[0], str(torch))

    def test_names_a_missing_tool_without_a_traceback(self):
        hide = "import sys; sys.modules['scikit_build_core'] = None"
        done = self.backend("pip_backend.build_wheel", before=hide)
        self.assertIn("pip install 'scikit-build-core", done.stderr)
        self.assertNotIn("Traceback", done.stderr)
