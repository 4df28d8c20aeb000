import {
  ArrowLeftOutlined,
  DownloadOutlined,
  HolderOutlined,
  MailOutlined,
  MoreOutlined,
  ReloadOutlined,
  SettingOutlined,
  StarOutlined,
} from "@ant-design/icons";
import {
  App,
  Button,
  Card,
  Checkbox,
  ConfigProvider,
  DatePicker,
  Dropdown,
  Flex,
  Form,
  Input,
  Layout,
  Menu,
  Modal,
  Radio,
  Segmented,
  Select,
  Slider,
  Switch,
  Table,
  type TableColumnsType,
  Tooltip,
  Typography,
  theme,
} from "antd";
import dayjs from "dayjs";
import { type ReactNode, useState } from "react";

import * as content from "../shared/content.ts";
import "../shared/layout.css";
import { SortableStages, mount, useStore } from "../shared/react.tsx";
import * as store from "../shared/store.ts";

const { LABELS, TEXT } = content;
const TOOL_ICONS = { Refresh: <ReloadOutlined />, Download: <DownloadOutlined />, Settings: <SettingOutlined /> };

const options = (names: string[]): { value: string; label: string }[] =>
  names.map((name) => ({ value: name, label: name }));

const NAVIGATION = [
  ...content.PAGES.map((page) => ({ key: page, label: <a href={`#${page}`}>{page}</a> })),
  { key: TEXT.reports, label: TEXT.reports, children: content.REPORTS.map((name) => ({ key: name, label: name })) },
];

function RowMenu({ customer }: { customer: content.Customer }): ReactNode {
  const items = content.ROW_ACTIONS.map((action) => ({
    key: action,
    label: action,
    danger: action === "Delete",
    onClick: () => store.actOn(customer, action),
  }));
  return (
    <Dropdown menu={{ items }} trigger={["click"]}>
      <Button type="text" size="small" icon={<MoreOutlined />} />
    </Dropdown>
  );
}

const COLUMNS: TableColumnsType<content.Customer> = [
  ...content.COLUMNS.map(({ key, title }) => ({ key, title, dataIndex: key })),
  {
    key: "actions",
    title: TEXT.actions,
    render: (_, customer) => (
      <>
        <RowMenu customer={customer} />
        <Button className="on-hover" type="text" size="small" icon={<MailOutlined />} />
        <Button className="on-hover" type="text" size="small" icon={<StarOutlined />} />
      </>
    ),
  },
];

function Keypad(): ReactNode {
  const [pin, setPin] = useState("");
  return (
    <>
      <div className="dots">{store.dots(pin)}</div>
      <div className="keys">
        {content.DIGITS.map((digit) => (
          <Button key={digit} onClick={() => setPin(store.withDigit(pin, digit))}>
            {digit}
          </Button>
        ))}
        <Button icon={<ArrowLeftOutlined />} onClick={() => setPin(pin.slice(0, -1))} />
      </div>
    </>
  );
}

function Field({ name, children }: { name: content.Field; children: ReactNode }): ReactNode {
  return (
    <div id={name}>
      <Form.Item name={name} label={LABELS[name]}>
        {children}
      </Form.Item>
    </div>
  );
}

function Details(): ReactNode {
  const { message } = App.useApp();
  return (
    <Form name="account" layout="vertical" onFinish={() => void message.success(TEXT.saved)}>
      <Typography.Title level={2}>{TEXT.form}</Typography.Title>
      <div className="fields" style={{ rowGap: 0 }}>
        <Field name="company">
          <Input />
        </Field>
        <Field name="region">
          <Select placeholder={TEXT.choose} options={options(content.REGIONS)} />
        </Field>
        <Field name="warehouse">
          <Select showSearch placeholder={TEXT.choose} options={options(content.WAREHOUSES)} />
        </Field>
        <Field name="modules">
          <Select mode="multiple" allowClear placeholder={TEXT.choose} options={options(content.MODULES)} />
        </Field>
        <Field name="keywords">
          <Select mode="tags" />
        </Field>
        <Field name="renewal">
          <DatePicker defaultPickerValue={dayjs(content.FIRST_MONTH)} />
        </Field>
        <Field name="billing">
          <Radio.Group options={content.CYCLES} />
        </Field>
        <Field name="priority">
          <Segmented options={content.PRIORITIES} />
        </Field>
        <div id="newsletter">
          <Form.Item name="newsletter" valuePropName="checked">
            <Checkbox>{LABELS.newsletter}</Checkbox>
          </Form.Item>
        </div>
        <Field name="reminders">
          <Switch />
        </Field>
        <Field name="seats">
          <Slider max={content.MOST_SEATS} />
        </Field>
        <Field name="verification">
          <Input.OTP length={content.CODE_LENGTH} />
        </Field>
        <div id="approval">
          <Form.Item label={LABELS.approval}>
            <Keypad />
          </Form.Item>
        </div>
      </div>
      <Button type="primary" htmlType="submit">
        {TEXT.save}
      </Button>
    </Form>
  );
}

function Dialogs(): ReactNode {
  const { dialog, isDialogOpen, doomed } = useStore();
  return (
    <>
      <Modal
        title={dialog.title}
        open={isDialogOpen}
        okText={TEXT.done}
        onOk={store.closeDialogs}
        onCancel={store.closeDialogs}
        destroyOnHidden
      >
        <Form name="dialog" layout="vertical">
          <Form.Item name="line" label={dialog.line}>
            <Input />
          </Form.Item>
          <Form.Item name="area" label={dialog.area}>
            <Input.TextArea rows={3} />
          </Form.Item>
        </Form>
      </Modal>
      <Modal
        title={TEXT.deleteTitle}
        open={Boolean(doomed)}
        okText={TEXT.delete}
        okButtonProps={{ danger: true }}
        onOk={store.confirmDeletion}
        onCancel={store.closeDialogs}
      >
        <p>{TEXT.deleteWarning}</p>
      </Modal>
    </>
  );
}

function Customers(): ReactNode {
  const { customers } = useStore();
  return (
    <Table
      rowKey="id"
      size="small"
      columns={COLUMNS}
      dataSource={customers}
      pagination={false}
      style={{ marginTop: 8 }}
    />
  );
}

function Themed({ children }: { children: ReactNode }): ReactNode {
  const { isDark } = useStore();
  return (
    <ConfigProvider theme={{ algorithm: isDark ? theme.darkAlgorithm : theme.defaultAlgorithm }}>
      <App>{children}</App>
    </ConfigProvider>
  );
}

mount(
  <Themed>
    <Layout style={{ minHeight: "100vh" }}>
      <Layout.Header className="row">
        <strong style={{ color: "white", marginRight: 16 }}>{TEXT.product}</strong>
        <Menu theme="dark" mode="horizontal" items={NAVIGATION} style={{ flex: 1, minWidth: 0 }} />
      </Layout.Header>
      <Layout.Content className="columns">
        <section>
          <div className="row">
            <Typography.Title>{TEXT.heading}</Typography.Title>
            {content.TOOLS.map((tool) => (
              <Tooltip key={tool} title={tool}>
                <Button shape="circle" icon={TOOL_ICONS[tool]} />
              </Tooltip>
            ))}
            <Button type="primary" onClick={store.invite}>
              {TEXT.invite}
            </Button>
          </div>
          <Customers />
          <Typography.Title level={2}>{TEXT.stages}</Typography.Title>
          <Flex id="stages" vertical gap="small">
            <SortableStages
              draw={(stage, props) => (
                <Card size="small" {...props}>
                  <HolderOutlined /> {stage}
                </Card>
              )}
            />
          </Flex>
        </section>
        <Details />
      </Layout.Content>
    </Layout>
    <Dialogs />
  </Themed>,
);
