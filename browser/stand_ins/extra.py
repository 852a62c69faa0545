"""Nothing needs installing: what a photograph needs is fetched with the first one."""

LIBRARIES = ()
