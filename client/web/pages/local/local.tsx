export { UnknownAddress as LocalPage } from "../../components/notices.tsx";
