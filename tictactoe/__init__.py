__version__ = "8.3.0"
