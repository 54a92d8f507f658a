/** Opens the database that holds what lasts, on either engine. */
import {
  CamelCasePlugin,
  Kysely,
  OperationNodeTransformer,
  PostgresAdapter,
  PostgresIntrospector,
  PostgresQueryCompiler,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
  TableNode,
  type KyselyPlugin,
} from "kysely";
import type { Logger } from "pino";
import { driverFor, type Engine } from "./driver.ts";
import type { Tables } from "./tables.ts";

/** The database, or a transaction in it. Within a transaction, use only the transaction. */
export type Database = Kysely<Tables>;

/** Starts the name of each table and index, so that they can share a database with others. */
export const PREFIX = "battleship_";

const DIALECTS = {
  sqlite: [SqliteAdapter, SqliteQueryCompiler, SqliteIntrospector],
  postgres: [PostgresAdapter, PostgresQueryCompiler, PostgresIntrospector],
} as const;

export function databaseOn(engine: Engine, logger: Logger): Database {
  const [Adapter, Compiler, Introspector] = DIALECTS[engine.name];
  return new Kysely<Tables>({
    dialect: {
      createDriver: () => driverFor(engine, logger),
      createAdapter: () => new Adapter(),
      createQueryCompiler: () => new Compiler(),
      createIntrospector: (database) => new Introspector(database),
    },
    plugins: [prefixTables(), new CamelCasePlugin()],
  });
}

class TablePrefixer extends OperationNodeTransformer {
  protected override transformTable(node: TableNode): TableNode {
    const { name } = node.table.identifier;
    // A subquery is transformed twice, and `excluded` is the row of an upsert.
    return name.startsWith(PREFIX) || name === "excluded" ? node : TableNode.create(PREFIX + name);
  }

  /** An alias gets the prefix too, because the references to it do. */
  protected override transformAlias(
    ...[node, id]: Parameters<OperationNodeTransformer["transformAlias"]>
  ): ReturnType<OperationNodeTransformer["transformAlias"]> {
    const transformed = super.transformAlias(node, id);
    if (!TableNode.is(node.node) || !("name" in node.alias)) return transformed;
    const alias = this.transformTable(TableNode.create(String(node.alias.name))).table.identifier;
    return { ...transformed, alias };
  }
}

function prefixTables(): KyselyPlugin {
  const prefixer = new TablePrefixer();
  return {
    transformQuery: ({ node, queryId }) => prefixer.transformNode(node, queryId),
    transformResult: ({ result }) => Promise.resolve(result),
  };
}
