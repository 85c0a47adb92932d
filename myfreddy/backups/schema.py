"""Recreates the tables as of a given set of migrations, so that old backups can be loaded."""

from collections.abc import Collection

from django.core.management import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.state import ProjectState
from django.db.models import Model

from runtime.queries import execute

Migrations = Collection[tuple[str, str]]
Tables = dict[str, type[Model]]


def present_schema() -> tuple[Migrations, Tables]:
    loader = MigrationLoader(connection)
    applied = loader.applied_migrations.keys()
    refuse_unknown([key for key in applied if key[0] in loader.migrated_apps], "This database")
    migrations = sorted(applied & loader.graph.nodes.keys())
    return migrations, _tables(loader.graph.make_state(migrations)) if migrations else {}


def refuse_unknown(migrations: Migrations, holder: str) -> None:
    if unknown := set(migrations) - MigrationLoader(None).disk_migrations.keys():
        raise CommandError(
            f"{holder} belongs to a newer myFreddy (it has the migration "
            f"{'.'.join(min(unknown))}). Upgrade myFreddy first."
        )


def drop_tables(tables: Tables) -> None:
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    for table in [*tables, "django_migrations"]:
        execute(f"DROP TABLE IF EXISTS {connection.ops.quote_name(table)}{cascade}")


def create_tables(migrations: Migrations) -> Tables:
    executor = MigrationExecutor(connection)
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [step for step in everything if (step[0].app_label, step[0].name) in migrations]
    return _tables(executor.migrate(None, plan))


def _tables(state: ProjectState) -> Tables:
    return {
        model._meta.db_table: model
        for model in state.apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    }
