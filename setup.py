"""resources/ ships as `stream_norm.resources`, which package discovery alone cannot express."""

from setuptools import find_packages, setup

setup(packages=[*find_packages(include=["stream_norm*"]), "stream_norm.resources"])
