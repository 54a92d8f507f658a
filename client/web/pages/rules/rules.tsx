export { UnknownAddress as RulesPage } from "../../components/notices.tsx";
